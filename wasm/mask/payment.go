package mask

import "strings"

// IsPaymentNumber reports whether a value is a card's number or an IBAN, and nothing else.
func IsPaymentNumber(value string) bool {
	const longest = 42 // an IBAN with its spaces
	if len(value) > longest {
		return false
	}
	bare := strings.ToUpper(strings.NewReplacer(" ", "", "-", "").Replace(value))
	return bare == only(bare, isDigit) && isCard(bare) || bare != "" && ibanShape().FindString(bare) == bare && isIBAN(bare)
}

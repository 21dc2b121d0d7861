package consequence

import (
	"strings"
	"unicode"

	"outrigger/shared/events"
	"outrigger/shared/wire"
)

// A longer name with a price or a deal in it is a product's tile or a sentence.
const maxDealWords = 8

// dealIn returns the kind of deal that a text speaks of.
func dealIn(said text) events.Consequence {
	if payments.match(said) {
		return events.Paying
	}
	return when(purchases.match(said), events.Ordering)
}

// closedDeal reads a name of any verb that ends something and any deal, such as "Place binding order".
func closedDeal(name text) events.Consequence {
	return when(name.length() <= maxDealWords && closes.match(name) && !particulars.match(name), dealIn(name))
}

func cancelsDeal(name text) bool {
	return name.length() <= maxLabelWords+1 && cancels.match(name) && commitments.match(name) && !particulars.match(name)
}

// namesLastStep reads a title such as "Checkout: confirmation" or "Order, step 3 of 3".
func namesLastStep(said text) bool {
	numbers := strings.FieldsFunc(string(said), func(r rune) bool { return !unicode.IsDigit(r) })
	isLast := len(numbers) == 2 && numbers[0] == numbers[1] && len(numbers[0]) == 1 && steps.match(said)
	return (isLast || reviews.match(said)) && (dealIn(said) != "" || orders.match(said))
}

func (c control) showsPrice() bool {
	isSign := func(r rune) bool { return unicode.Is(unicode.Sc, r) }
	return strings.ContainsFunc(c.Name, unicode.IsDigit) && (strings.ContainsFunc(c.Name, isSign) || currencies.match(c.name))
}

// byDeal judges a name that is no command by its price, or by the step of a checkout that it ends.
func (c control) byDeal() events.Consequence {
	if c.name.length() > maxDealWords || particulars.match(c.name) || adds.match(c.name) || approaches.match(c.name) || c.isLookup() {
		return ""
	}
	joining := joins.match(c.name) && !c.markup.holds("cart")
	closing := closes.match(c.name) || joining
	goesOn := closing || agrees.match(c.name) || advances.match(c.name)
	posts := c.Form != nil && c.Form.Method == "POST"
	switch {
	// A bare price is one of several amounts to choose from.
	case c.showsPrice() && (goesOn || posts && c.name.length() > 3 && !c.isPassing()):
		return events.Paying
	case goesOn && c.hasField(cardFields), wallets.match(c.name) && c.isAbout(payments+","+purchases):
		return events.Paying
	case closing && c.has(isAmount) && c.isAbout(payments):
		return events.Paying
	case goesOn && posts && markedDeals.match(c.address) && markedLastSteps.match(c.address) && !particulars.match(c.address):
		return events.Ordering
	// A summary stands beside every step of some checkouts, so there the name must end it.
	case closing && c.isAbout(summaries), joining && c.isAbout(plans):
		return events.Ordering
	case goesOn && posts && (namesLastStep(c.title) || namesLastStep(c.heading)):
		return events.Ordering
	case goesOn && posts && c.shownFields() == c.count(isTickBox) && summaries.match(c.heading):
		return events.Ordering
	default:
		return when(closing && c.name.length() == 1 && !submits.match(c.name) && !particulars.match(c.heading) && c.heading.length() <= maxLabelWords, dealIn(c.heading))
	}
}

func (c control) isAbout(topic phrases) bool {
	return topic.match(c.heading) || topic.match(c.title) || topic.match(c.address) || topic.match(c.dialog)
}

func isTickBox(field wire.FormField) bool { return field.Kind == "checkbox" }

func isAmount(field wire.FormField) bool { return isShown(field) && isAbout(field, amountFields) }

package signin

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha1" //nolint:gosec // RFC 6238's default, which nearly every site uses
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base32"
	"encoding/binary"
	"fmt"
	"hash"
	"math"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"
)

const (
	// 80 bits is the shortest secret that sites give out.
	minKeyBytes, maxKeyBytes = 10, 128
	minDigits, maxDigits     = 6, 8
	maxPeriod                = 300
	maxTOTPBytes             = 2000
)

var (
	algorithms = map[string]func() hash.Hash{"SHA1": sha1.New, "SHA256": sha256.New, "SHA512": sha512.New}
	unpadded   = base32.StdEncoding.WithPadding(base32.NoPadding)
)

// TOTP makes the one-time codes of RFC 6238.
type TOTP struct {
	// Secret is base32, in capitals and unpadded.
	Secret    string `json:"secret"`
	Algorithm string `json:"algorithm"`
	Digits    int    `json:"digits"`
	// Period is in seconds.
	Period int `json:"period"`
}

// ParseTOTP reads a base32 secret as sites show it, or the otpauth address that their QR codes hold.
func ParseTOTP(given string) (*TOTP, error) {
	given = strings.TrimSpace(given)
	options := url.Values{"secret": {given}}
	if strings.Contains(given, ":") {
		// The label is passed over, as sites leave all sorts in it unescaped.
		head, query, _ := strings.Cut(given, "?")
		if !strings.HasPrefix(strings.ToLower(head), "otpauth://totp") {
			return nil, invalid("Only an address that starts with otpauth://totp can be used. Paste the secret itself instead.", "只能使用以 otpauth://totp 开头的地址，请改为粘贴密钥本身。")
		}
		options, _ = url.ParseQuery(query) // a pair that cannot be read is left out
	}
	t := &TOTP{Algorithm: strings.ToUpper(strings.ReplaceAll(cmp.Or(options.Get("algorithm"), "SHA1"), "-", ""))}
	t.Secret = strings.ToUpper(strings.Join(strings.FieldsFunc(options.Get("secret"), func(r rune) bool { return unicode.IsSpace(r) || r == '-' || r == '=' }), ""))
	t.Digits, _ = strconv.Atoi(cmp.Or(options.Get("digits"), "6"))  // what is no number is out of range
	t.Period, _ = strconv.Atoi(cmp.Or(options.Get("period"), "30")) // likewise
	switch key, err := unpadded.DecodeString(t.Secret); {
	case err != nil || len(key) < minKeyBytes || len(key) > maxKeyBytes || len(given) > maxTOTPBytes:
		return nil, invalid("That is not a TOTP secret, which has 16 to 205 of the letters A to Z and the digits 2 to 7. Copy the key that the site shows beside its QR code, not a code.",
			"这不是 TOTP 密钥：密钥由 16 到 205 个字母 A–Z 和数字 2–7 组成。请复制网站在二维码旁显示的密钥，而不是验证码。")
	case algorithms[t.Algorithm] == nil || t.Digits < minDigits || t.Digits > maxDigits || t.Period < 1 || t.Period > maxPeriod:
		return nil, invalid("The address must ask for SHA1, SHA256 or SHA512, %d to %d digits, and a period of 1 to %d seconds. Copy it again.",
			"该地址须使用 SHA1、SHA256 或 SHA512，%d 到 %d 位数字，周期为 1 到 %d 秒。请重新复制。", minDigits, maxDigits, maxPeriod)
	}
	return t, nil
}

// Code returns the code for a moment, and when the next one takes over.
func (t *TOTP) Code(now time.Time) (code string, until time.Time) {
	key, _ := unpadded.DecodeString(t.Secret) // ParseTOTP has checked it
	step := now.Unix() / int64(t.Period)
	mac := hmac.New(algorithms[t.Algorithm], key)
	mac.Write(binary.BigEndian.AppendUint64(nil, uint64(step)))
	sum := mac.Sum(nil)
	number := binary.BigEndian.Uint32(sum[sum[len(sum)-1]&0xf:]) & math.MaxInt32
	return fmt.Sprintf("%0*d", t.Digits, number%uint32(math.Pow10(t.Digits))), time.Unix((step+1)*int64(t.Period), 0)
}

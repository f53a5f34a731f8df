package textfile

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// The reasons why a text is no whole number. Each completes a sentence about it.
var (
	ErrNotNumber = errors.New("is not a number")
	ErrNotWhole  = errors.New("is not a whole number")
	ErrAmbiguous = errors.New("could have a decimal point or a thousands separator")
)

var (
	grouped  = regexp.MustCompile(`^[1-9]\d{0,2}((,\d{3})+(\.0+)?|( \d{3})+([.,]0+)?|(['’_]\d{3})+(\.0+)?|(\.\d{3}){2,}|(\.\d{3})+,0+)$`)
	doubtful = regexp.MustCompile(`^[1-9]\d{0,2}\.\d{3}$`)
	decimal  = regexp.MustCompile(`^(\d+([.,]\d*)?|\.\d+)([eE][+-]?\d{1,2})?$`)
	decimals = regexp.MustCompile(`[.,]0{1,2}$|\.0{4,}$`)
)

// Whole reads a whole number as people and spreadsheets write one: 40, +40,
// 40.0, 4E+01, 1,000 or 1 000. One too large for an int32 comes back as its limit.
func Whole(s string) (int, error) {
	if n, ok := digits(s); ok {
		return n, nil
	}
	if s == "" || len(s) > 64 || strings.ContainsFunc(s, isWordLetter) {
		return 0, ErrNotNumber
	}
	s, sign := cutSign(norm.NFKC.String(s))
	switch {
	case doubtful.MatchString(s):
		return 0, ErrAmbiguous
	case grouped.MatchString(s):
		s = strings.Map(keepDigit, decimals.ReplaceAllString(s, ""))
	case !decimal.MatchString(s):
		return 0, ErrNotNumber
	}
	value, err := strconv.ParseFloat(strings.Replace(s, ",", ".", 1), 64)
	if err != nil || value != math.Trunc(value) {
		return 0, ErrNotWhole
	}
	return sign * int(min(value, math.MaxInt32)), nil
}

// IsNumber reports whether s is a number of any kind, whole or not.
func IsNumber(s string) bool {
	_, err := Whole(s)
	return !errors.Is(err, ErrNotNumber)
}

// digits is the fast path for nearly every number.
func digits(s string) (n int, ok bool) {
	if s == "" || len(s) > 9 {
		return 0, false
	}
	for i := range len(s) {
		if !isDigit(s[i]) {
			return 0, false
		}
		n = 10*n + int(s[i]-'0')
	}
	return n, true
}

// isWordLetter spares most words the patterns: the only letter in a number is an e.
func isWordLetter(r rune) bool { return r != 'e' && r != 'E' && unicode.IsLetter(r) }

func cutSign(s string) (rest string, sign int) {
	for _, minus := range []string{"-", "−", "–"} {
		if rest, ok := strings.CutPrefix(s, minus); ok {
			return rest, -1
		}
	}
	// A spreadsheet marks a number kept as text with an apostrophe.
	return strings.TrimPrefix(strings.TrimPrefix(s, "'"), "+"), 1
}

func keepDigit(r rune) rune {
	if r < '0' || r > '9' {
		return -1
	}
	return r
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// TrimUnit removes one of the units from after a number, in any letter case.
// List the longer of two units first.
func TrimUnit(s string, units ...string) string {
	if s == "" || isDigit(s[len(s)-1]) {
		return s
	}
	bare := strings.TrimSuffix(s, ".")
	for _, unit := range units {
		if at := len(bare) - len(unit); at > 0 && strings.EqualFold(bare[at:], unit) {
			if number := strings.TrimSpace(bare[:at]); number != "" && isDigit(number[len(number)-1]) {
				return number
			}
		}
	}
	return s
}

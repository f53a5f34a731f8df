package textfile

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const nameEncoding = "Save it as UTF-8, or name its encoding, as in --encoding windows-1251 or --encoding macintosh."

var (
	utf16LE = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	utf16BE = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	utf32LE = utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	utf32BE = utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
)

// marks are the byte order marks, longest first.
var marks = []struct {
	bytes, name string
	encoding    encoding.Encoding
}{
	{"\xff\xfe\x00\x00", "UTF-32", utf32LE},
	{"\x00\x00\xfe\xff", "UTF-32", utf32BE},
	{"\xff\xfe", "UTF-16", utf16LE},
	{"\xfe\xff", "UTF-16", utf16BE},
}

// aliases are names that people use and the registries lack, less hyphens.
var aliases = map[string]encoding.Encoding{
	"ansi": charmap.Windows1252, "latin1": charmap.Windows1252, "latin9": charmap.ISO8859_15,
	"macroman": charmap.Macintosh, "utf8sig": unicode.UTF8, "utf8bom": unicode.UTF8,
	"utf16": utf16LE, "utf16le": utf16LE, "utf16be": utf16BE,
	"utf32": utf32LE, "utf32le": utf32LE, "utf32be": utf32BE,
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// decode returns data as UTF-8 with LF line ends. A byte order mark outranks
// the encoding that was named, which outranks any guess.
func decode(data []byte, named string, report *Report) string {
	chosen := lookUp(named)
	if named != "" && chosen == nil {
		report.Error(Line{}, fmt.Sprintf("there is no encoding called %s", Show(named)),
			"Try utf-8, utf-16, windows-1252, macintosh, windows-1251 or shift_jis.")
		return ""
	}
	for _, mark := range marks {
		if rest, ok := bytes.CutPrefix(data, []byte(mark.bytes)); ok {
			return convert(rest, mark.encoding, mark.name, report)
		}
	}
	data, markedUTF8 := bytes.CutPrefix(data, []byte("\xef\xbb\xbf"))
	if chosen != nil && !markedUTF8 {
		return convert(data, chosen, Show(named), report)
	}
	if wide := guessUTF16(data); wide != nil {
		report.Warn(Line{}, "read as UTF-16, though it has no byte order mark", "")
		return convert(data, wide, "UTF-16", report)
	}
	if looksBinary(data) {
		refuseBinary(report)
		return ""
	}
	s := unixLines(string(data))
	if utf8.ValidString(s) {
		return s
	}
	return fromWindows1252(s, report)
}

func lookUp(name string) encoding.Encoding {
	name = strings.ToLower(strings.TrimSpace(name))
	if e, ok := aliases[strings.NewReplacer("-", "", "_", "").Replace(name)]; ok {
		return e
	}
	if e, err := htmlindex.Get(name); err == nil {
		return e
	}
	e, _ := ianaindex.IANA.Encoding(name) // nil for a name that is unknown or has no decoder
	return e
}

func unixLines(s string) string {
	if strings.IndexByte(s, '\r') < 0 {
		return s
	}
	return lineEnds.Replace(s)
}

func refuseBinary(report *Report) {
	report.Error(Line{}, "this is a binary file, not plain text", "Save it as plain text (.txt or .csv), in UTF-8.")
}

func convert(data []byte, from encoding.Encoding, name string, report *Report) string {
	if from == unicode.UTF8 && utf8.Valid(data) && !looksBinary(data) {
		return unixLines(string(data))
	}
	decoded, err := from.NewDecoder().Bytes(data)
	if err != nil || looksBinary(decoded) {
		refuseBinary(report)
		return ""
	}
	s := unixLines(string(decoded))
	if at := strings.IndexRune(s, utf8.RuneError); at >= 0 {
		report.Error(lineAt(s, at), "this line is not valid "+name, nameEncoding)
	}
	return s
}

// guessUTF16 goes by the zero bytes of ASCII characters, which fall all on one side.
func guessUTF16(data []byte) encoding.Encoding {
	sample := data[:min(len(data), sampleSize)]
	var zeros [2]int
	for i, b := range sample {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch enough := max(2, len(sample)/40); {
	case len(data)%2 != 0:
		return nil
	case zeros[1] >= enough && zeros[1] > 4*zeros[0] && plausible(sample, 1, zeros[1]):
		return utf16LE
	case zeros[0] >= enough && zeros[0] > 4*zeros[1] && plausible(sample, 0, zeros[0]):
		return utf16BE
	}
	return nil
}

// plausible tells UTF-16 from narrow text with stray zeros: either it is mostly
// ASCII, or every line end has a zero for its high byte.
func plausible(sample []byte, high, zeros int) bool {
	ends := 0
	for i := 0; i+1 < len(sample); i += 2 {
		if sample[i+high] == 0 && sample[i+1-high] == '\n' {
			ends++
		}
	}
	return zeros*4 > len(sample) || ends > 0 && ends*2 > bytes.Count(sample, []byte("\n"))
}

// fromWindows1252 converts the lines that are not UTF-8, so that a file pasted
// together from both still reads.
func fromWindows1252(s string, report *Report) string {
	var b strings.Builder
	b.Grow(len(s) + len(s)/8)
	first, high, runs, misplaced := -1, 0, 0, false
	for line := range strings.Lines(s) {
		if utf8.ValidString(line) {
			b.WriteString(line)
			continue
		}
		if first < 0 {
			first = b.Len()
		}
		for i := range len(line) {
			r := charmap.Windows1252.DecodeByte(line[i])
			b.WriteRune(r)
			// These follow no small letter, but are common accents on an old Mac.
			misplaced = misplaced || r > '~' && i > 0 && line[i-1] >= 'a' && line[i-1] <= 'z' && strings.ContainsRune("ŸŽŠŒ‡ˆ˜ƒ", r)
			if line[i] > 0xa0 {
				high++
				if i >= 2 && line[i-1] > 0xa0 && line[i-2] > 0xa0 {
					runs++
				}
			}
		}
	}
	s = b.String()
	// Western text has accents here and there; other alphabets come in runs.
	if misplaced || strings.ContainsRune(s, utf8.RuneError) || runs >= 3 && runs*4 > high {
		report.Error(lineAt(s, first), "the encoding is neither UTF-8, UTF-16 nor Windows-1252", nameEncoding)
	} else {
		report.Warn(lineAt(s, first), "this is not UTF-8, so it was read as Windows-1252", "If the letters look wrong, name the encoding with --encoding.")
	}
	return s
}

func lineAt(s string, at int) Line {
	start := strings.LastIndexByte(s[:at], '\n') + 1
	return Line{Number: strings.Count(s[:start], "\n") + 1, Text: s[start:throughLine(s, at)]}
}

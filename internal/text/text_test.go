package text

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

func render(line Line, screen Screen) string { return string(Append(nil, line, screen)) }

func TestClean(t *testing.T) {
	for dirty, want := range map[string]string{
		"plain":                         "plain",
		"café 東京 👩‍🔬":                   "café 東京 👩‍🔬",
		"a\x1b[2Jb\x1b[1;31mc":          "abc",
		"a\x1b]0;title\ab":              "ab",
		"a\x1b]8;;http://x\x1b\\b":      "ab",
		"a\x1b]never ends":              "a]never ends",
		"a\x1b":                         "a",
		"a\u009b2Jb":                    "a2Jb",
		"a\x00\a\b\x7fb":                "ab",
		"a\u202eb\u2066c\u200fd\ufeff":  "abcd",
		"a\tb\r\nc\u2028d":              "a b  c d",
		"a\xffb\x9b":                    "a\ufffdb\ufffd",
		"\x1b\x1b[0m[2J, joined anew":   "[2J, joined anew",
		"\xc2\x1b[0m\x9b, joined again": "\ufffd\ufffd, joined again",
	} {
		if got := Clean(dirty); got != want {
			t.Errorf("Clean(%q) = %q, want %q", dirty, got, want)
		}
	}
}

func TestFold(t *testing.T) {
	for a, b := range map[string]string{"the pond": "  The   POND ", "CAFE\u0301": "café", "Straße": "STRASSE", "ＩＴＥ": "ite"} {
		if Fold(a) != Fold(b) {
			t.Errorf("%q folds to %q, and %q to %q", a, Fold(a), b, Fold(b))
		}
	}
	if Fold("cafe") == Fold("café") {
		t.Error("an accent was folded away")
	}
}

func TestNearest(t *testing.T) {
	names := []string{"race", "jumble", "The Commons", "go"}
	for typed, want := range map[string]string{"rcae": "race", "JUMBEL": "jumble", "the comons": "The Commons", "xyzzy": "", "x": ""} {
		if got, found := Nearest(typed, slices.Values(names)); got != want || found != (want != "") {
			t.Errorf("Nearest(%q) = %q, %v; want %q", typed, got, found, want)
		}
	}
}

func TestArgumentsAreNeverMarkup(t *testing.T) {
	got := Linef("%s typed `go %s`, 100%% of %d", "`%s`", "ITE", 3).Spans
	want := []Span{{"`%s`", Normal}, {" typed ", Normal}, {"go ITE", Cue}, {", 100", Normal}, {"%", Normal}, {" of ", Normal}, {"3", Normal}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWrapping(t *testing.T) {
	for name, c := range map[string]struct {
		line Line
		want string
	}{
		"at words":          {Linef("one two three four five"), "one two\nthree four\nfive\n"},
		"an exact fit":      {Linef("1234 67890"), "1234 67890\n"},
		"a long word":       {Linef("abcdefghijklm no"), "abcdefghij\nklm no\n"},
		"across spans":      {Linef("hello %s's pond", Player.Of("kay")), "hello\nkay's pond\n"},
		"a cue stays whole": {Linef("try `go ITE` now"), "try\n\"go ITE\"\nnow\n"},
		"hanging":           {Linef("1. one two three").Hanging(3), "1. one two\n   three\n"},
		"wide characters":   {Linef("a東京東京東京"), "a東京東京\n東京\n"},
		"accents":           {Linef("%s", strings.Repeat("e\u0301", 11)), strings.Repeat("e\u0301", 10) + "\ne\u0301\n"},
		"a table's row":     {Row(Normal.Of("one  two  three")), "one  two  three\n"},
		"a blank line":      {Line{}, "\n"},
	} {
		if got := render(c.line, Screen{Width: 10}); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestColourDegrades(t *testing.T) {
	line := Linef("%s `top`", Good.Of("won"))
	rich := Screen{Terminal: true, Color: Colors256}
	const bare = "won \"top\"\n"
	const basic = "\x1b[32mwon\x1b[0m \x1b[1;36mtop\x1b[0m\n"
	for name, c := range map[string]struct {
		screen Screen
		want   string
	}{
		"256":             {rich, "\x1b[38;5;28mwon\x1b[0m \x1b[1;38;5;166mtop\x1b[0m\n"},
		"16":              {Screen{Terminal: true, Color: Colors16}, basic},
		"none":            {Screen{Terminal: true}, bare},
		"set off":         {rich.With(Preferences{Color: Off}), bare},
		"set on":          {Screen{Terminal: true}.With(Preferences{Color: On}), basic},
		"set on, a pipe":  {Screen{}.With(Preferences{Color: On}), bare},
		"plain":           {rich.With(Preferences{Plain: true}), bare},
		"a screen reader": {Screen{Terminal: true, Color: Colors16, Plain: true}.With(Preferences{}), bare},
	} {
		if got := render(line, c.screen); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
	for style := Strong; style <= Cyan; style++ {
		if basic := style.Escape(Colors16); basic == "" || strings.Contains(basic, "38;") || style.Escape(Colors256) == "" {
			t.Errorf("style %d is %q at 16 colours and %q at 256", style, basic, style.Escape(Colors256))
		}
	}
}

func TestASCII(t *testing.T) {
	for _, c := range []struct {
		line Line
		want string
	}{
		{Linef("“Café” → Straße… 東"), "\"Cafe\" -> Strasse... ?\n"},
		{Row(Normal.Of("┌─→ ß 東 █░|")), "+-> s ?  #.|\n"},
		{Line{Spans: []Span{Normal.Of(`{"name":"Zoë"}`)}, Layout: Data}, "{\"name\":\"Zoë\"}\n"},
	} {
		if got := render(c.line, Screen{ASCII: true}); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestABroadcastIsEncodedOnceForEachKindOfScreen(t *testing.T) {
	broadcast, calls := Notice(Linef("one two three")), 0
	for i := range 30 {
		screen := Screen{Width: 5 * (i % 3)}
		got := broadcast.Encoded("test", screen, func(dst []byte, lines []Line, screen Screen) []byte {
			calls++
			return AppendLines(dst, lines, screen)
		})
		if want := AppendLines(nil, broadcast.Lines, screen); !bytes.Equal(got, want) {
			t.Fatalf("at width %d got %q, want %q", screen.Width, got, want)
		}
	}
	if calls != 3 {
		t.Errorf("encoded %d times for 3 kinds of screen", calls)
	}
}

// FuzzAppend checks that no text steers a terminal, overflows it or is lost.
func FuzzAppend(f *testing.F) {
	f.Add("You are at ", "The Commons with a long way to go", uint8(0), false)
	f.Add("\x1b[2J\x1b]0;x\a\u202e\r\n", "\x9b\xff\u009b", uint8(3), false)
	f.Add(strings.Repeat("東e\u0301👩‍🔬", 20), strings.Repeat(" ", 50)+"x", uint8(1), true)
	f.Add(strings.Repeat(" ", 50), "\x1b", uint8(7), false)
	f.Fuzz(func(t *testing.T, a, b string, extra uint8, ascii bool) {
		screen := Screen{Terminal: true, Width: 20 + int(extra), ASCII: ascii}
		line := Join(Normal.Of(a), Player.Of(b)).Hanging(extra)
		got := render(line, screen)
		for row := range strings.Lines(got) {
			row = strings.TrimSuffix(row, "\n")
			steers := strings.ContainsFunc(row, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) })
			if steers || !utf8.ValidString(row) || ascii && (!printableASCII(row) || len(row) > screen.Width) {
				t.Fatalf("the row %q is not fit for %+v", row, screen)
			}
		}
		squeeze := strings.NewReplacer(" ", "", "\n", "").Replace
		if want := screen.Fit(a, Prose) + screen.Fit(b, Prose); squeeze(got) != squeeze(want) {
			t.Fatalf("%q became %q", want, got)
		}
		screen.Color = Colors256
		if coloured := render(line, screen); ansi.Strip(coloured) != got {
			t.Fatalf("with colour %q, without %q", coloured, got)
		}
	})
}

func BenchmarkAppend(b *testing.B) {
	line := Linef("You are at %s with %s seconds left to reach %s.", Place.Of("The Commons"), Strong.Int(850), Place.Of("ITE"))
	for name, width := range map[string]int{"fits": 80, "wraps": 40} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			out := make([]byte, 0, 256)
			for b.Loop() {
				Append(out, line, Screen{Terminal: true, Width: width, Color: Colors256})
			}
		})
	}
}

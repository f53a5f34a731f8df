package jumble

import (
	"path"
	"slices"
	"strings"

	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/internal/textfile"
)

// maxWords is the most words in a group.
const maxWords = 500_000

const wordShape = "Put one word or phrase on each line, or commas between them."

// DefaultName returns a group's name for a file's: less the extension and a
// trailing _words.
func DefaultName(file string) string {
	name := strings.TrimSuffix(file, path.Ext(file))
	if at := len(name) - len("_words"); at > 0 && strings.EqualFold(name[at:], "_words") {
		return name[:at]
	}
	return name
}

// ReadGroup reads and checks a word file. Its errors come as one [*textfile.Error].
func ReadGroup(file *textfile.File) (*Group, []textfile.Problem, error) {
	report := file.Report()
	expected := min(file.CellCount(), maxWords+1)
	r := wordReader{
		report:  report,
		entries: make([]Entry, 0, expected),
		lines:   make([]textfile.Line, 0, expected),
		answers: newAnswers(expected),
	}
	r.layout = survey(file, report)
	lines := file.Lines(report)
	if r.columns != nil {
		lines = file.Rows(report) // a cell of hints may hold a line break
	}
	for line := range listLines(lines) {
		if r.line = line; line.Number > r.top {
			r.readLine(line.Text)
		}
		if len(r.entries) > maxWords {
			report.Limit(line, "the group is over the limit of 500,000 words", "Split it into smaller groups.")
			break
		}
	}
	if !report.Failed() {
		r.dropUnscramblable()
	}
	if !report.Failed() && exportBound(r.entries) > textfile.MaxSize {
		report.ExportFits(len((&Group{Entries: r.entries}).Export()))
	}
	warnings, err := report.Done()
	if err != nil {
		return nil, nil, err
	}
	// A copy frees the room that was set aside for entries that never came.
	return &Group{Entries: slices.Clone(r.entries)}, warnings, nil
}

// wordReader turns the lines of a word file into entries.
type wordReader struct {
	layout
	report *textfile.Report
	// line is the one being read.
	line    textfile.Line
	entries []Entry
	lines   []textfile.Line // of each entry
	answers answers
}

// add keeps a word as it stands, unless it is a duplicate.
func (r *wordReader) add(word, hint string) {
	if len(r.entries) > maxWords {
		return
	}
	word, hint = text.Tidy(word), text.Tidy(hint)
	if word == "" || !r.report.Fits(r.line, "word", word, textfile.MaxName) || !r.report.Fits(r.line, "hint", hint, textfile.MaxText) {
		return
	}
	if r.answers.add(word) {
		r.entries, r.lines = append(r.entries, Entry{Word: word, Hint: hint}), append(r.lines, r.line)
	}
}

func (r *wordReader) dropUnscramblable() {
	if len(r.entries) == 0 {
		r.report.Error(textfile.Line{}, "there are no words", wordShape)
		return
	}
	kept := r.entries[:0]
	for i, entry := range r.entries {
		if r.answers.canScramble(entry.Word) {
			kept = append(kept, entry)
		} else {
			r.report.Warn(r.lines[i], textfile.Show(entry.Word)+" was skipped: it cannot be scrambled, as every order of its letters is a right answer", "")
		}
	}
	if r.entries = kept; len(kept) == 0 {
		r.report.Error(r.lines[0], "there are no words that can be scrambled", "Add a word with two or more different letters.")
	}
}

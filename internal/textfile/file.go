// Package textfile decodes the files that people save, in one place: encodings,
// line ends, comments, spreadsheet cells and numbers. It also collects what is
// wrong with a file. It knows nothing of what any file means.
package textfile

import (
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/quadmud/quadmud/internal/text"
)

// The limits that every format shares.
const (
	// MaxSize is the most bytes in a file.
	MaxSize = 16 << 20
	// MaxName is the most characters in a name or word.
	MaxName = 80
	// MaxText is the most characters in a text or hint.
	MaxText = 2000
)

// File is decoded text. It holds nothing that could steer a terminal.
type File struct {
	// Name is how problems refer to the file.
	Name string

	text     string // lines end in LF
	skipped  int    // the lines before text, in a part of a file
	habits   habits
	warnings []Problem
}

// Line is a line of a file, without its trailing spaces and empty cells.
type Line struct {
	// Number counts from 1. The zero Line stands for the whole file.
	Number int
	Text   string
}

// Read decodes a file, guessing the encoding if none is named. It takes at most
// one byte more than [MaxSize] from r. A fault in the file is an [*Error].
func Read(name string, r io.Reader, encoding string) (*File, error) {
	f := &File{Name: text.Clean(name)}
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", f.Name, err)
	}
	report := f.Report()
	switch kind, found := sniff(data); {
	case found:
		report.Error(Line{}, "this is "+kind.name+", not plain text", kind.cure)
	case len(data) > MaxSize:
		report.Error(Line{}, "the file is over the limit of 16 MiB", "Split it, or leave some of it out.")
	default:
		f.text = scrub(decode(data, encoding, report), report)
		f.habits = findHabits(f.text)
	}
	if f.warnings, err = report.Done(); err != nil {
		return nil, err
	}
	return f, nil
}

// After returns the part of the file below a line. Its lines keep their numbers.
func (f *File) After(line Line) *File {
	rest := f.text
	for range line.Number - f.skipped {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	return &File{Name: f.Name, text: rest, skipped: line.Number, habits: f.habits}
}

// LineCount returns an upper bound on the number of lines.
func (f *File) LineCount() int { return strings.Count(f.text, "\n") + 1 }

// CellCount returns an upper bound on the number of cells.
func (f *File) CellCount() int {
	return f.LineCount() + strings.Count(f.text, ",") + strings.Count(f.text, ";") + strings.Count(f.text, "\t")
}

// Lines yields the lines that hold something: no blank line, empty row, comment
// or """ block. A block that never ends is reported.
func (f *File) Lines(report *Report) iter.Seq[Line] { return f.scan(report, false) }

// Rows is like [File.Lines], but joins the lines of a quoted cell with spaces.
func (f *File) Rows(report *Report) iter.Seq[Line] { return f.scan(report, true) }

func (f *File) scan(report *Report, joinCells bool) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		rest, number, atTop := f.text, f.skipped, true
		for rest != "" {
			number++
			raw, after, _ := strings.Cut(rest, "\n")
			line := Line{Number: number, Text: trimEnd(raw)}
			bare := strings.TrimLeft(line.Text, " \t")
			more := 0 // how much of after belongs to this line
			switch fence := blockFence(bare); {
			case isCellError(bare):
				report.Warn(line, "skipped, as it begins with a spreadsheet's error", "Mend the formula, or empty that cell.")
				line.Text = ""
			case bare == "" || f.habits.isComment(bare, atTop):
				line.Text = ""
			case !f.habits.hashNumbers && isHashNumber(bare):
				report.Warn(line, "skipped as a comment", "If it is none, remove the #.")
				line.Text = ""
			case fence != "":
				if more = blockLength(after, fence); more < 0 {
					report.Error(line, "this "+bare[:3]+" block never ends", "Close it with another "+bare[:3]+".")
					return
				}
				line.Text = ""
			case joinCells:
				if more = cellOverflow(raw, after); more > 0 {
					line.Text = trimEnd(strings.ReplaceAll(raw+" "+after[:more], "\n", " "))
				}
			}
			number += strings.Count(after[:more], "\n")
			rest = after[more:]
			if line.Text != "" && !yield(line) {
				return
			}
			atTop = atTop && line.Text == ""
		}
	}
}

// trimEnd drops the spaces and empty cells that a spreadsheet pads a row with.
func trimEnd(s string) string {
	for end := len(s); end > 0; end-- {
		switch c := s[end-1]; {
		case isPadding(c):
		case c == '"' && end >= 2 && s[end-2] == '"' && (end == 2 || isSeparator(s[end-3])):
			end--
		default:
			return s[:end]
		}
	}
	return ""
}

func isSeparator(c byte) bool { return c == ',' || c == ';' || c == '\t' }

func isPadding(c byte) bool { return c == ' ' || isSeparator(c) }

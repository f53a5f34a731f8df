package main

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/quadmud/quadmud/internal/refusal"
	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/internal/textfile"
	"github.com/quadmud/quadmud/scoreboard/hiscores"
	"github.com/quadmud/quadmud/world/jumble"
)

// checker holds the flags that every check shares.
type checker struct {
	json     bool
	encoding string
}

func checkCommand() *cobra.Command {
	var c checker
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Check a map, word list or high-score file, with no server",
		Long: `Check reads a file exactly as a server would, and shows what it means, or
everything that is wrong with it. A file named - is standard input.`,
	}
	cmd.PersistentFlags().BoolVar(&c.json, "json", false, "print one JSON object")
	cmd.PersistentFlags().StringVar(&c.encoding, "encoding", "", "read the files in the encoding `NAME`, such as windows-1251, and do not guess")
	cmd.AddCommand(c.mapCommand(), &cobra.Command{
		Use:     "words FILE",
		Short:   "Check a word list, and show its words",
		Example: "  quadmud check words spelling_words.txt",
		Args:    cobra.ExactArgs(1),
		RunE:    c.words,
	}, &cobra.Command{
		Use:     "scores FILE",
		Short:   "Check a high-score file, and show its scores, best first",
		Example: "  quadmud check scores hiscores.txt",
		Args:    cobra.ExactArgs(1),
		RunE:    c.scores,
	})
	return cmd
}

func (c *checker) words(cmd *cobra.Command, args []string) error {
	file, err := c.open(cmd, args[0])
	if err != nil {
		return err
	}
	group, warnings, err := jumble.ReadGroup(file)
	if err != nil {
		return err
	}
	if c.json {
		words, hints := make([]string, len(group.Entries)), make([]string, len(group.Entries))
		for i, entry := range group.Entries {
			words[i], hints[i] = entry.Word, entry.Hint
		}
		if !slices.ContainsFunc(hints, func(hint string) bool { return hint != "" }) {
			hints = nil
		}
		return printJSON(cmd, struct {
			Words    []string `json:"words"`
			Hints    []string `json:"hints,omitempty"` // one for each word
			Warnings []string `json:"warnings"`
		}{words, hints, textfile.Sentences(warnings)})
	}
	var out []byte
	for _, entry := range group.Entries {
		if out = append(append(out, "  "...), entry.Word...); entry.Hint != "" {
			out = append(append(out, "  (hint: "...), entry.Hint+")"...)
		}
		out = append(out, '\n')
	}
	return printChecked(cmd, append(out, verdict(file, text.Count(len(group.Entries), "word"), warnings)...), warnings)
}

func (c *checker) scores(cmd *cobra.Command, args []string) error {
	file, err := c.open(cmd, args[0])
	if err != nil {
		return err
	}
	scores, warnings, err := hiscores.Read(file)
	if err != nil {
		return err
	}
	if c.json {
		type entry struct {
			Name  string `json:"name"`
			Score int    `json:"score"`
		}
		entries := make([]entry, len(scores))
		for i, score := range scores {
			entries[i] = entry(score)
		}
		return printJSON(cmd, struct {
			Entries  []entry  `json:"entries"`
			Warnings []string `json:"warnings"`
		}{entries, textfile.Sentences(warnings)})
	}
	var out []byte
	for _, score := range scores {
		out = append(out, "  "+score.Name+": "+strconv.Itoa(score.Score)+"\n"...)
	}
	return printChecked(cmd, append(out, verdict(file, text.Count(len(scores), "score"), warnings)...), warnings)
}

func (c *checker) open(cmd *cobra.Command, path string) (*textfile.File, error) {
	if path == "-" {
		return textfile.Read("standard input", cmd.InOrStdin(), c.encoding)
	}
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, refusal.New("%s: there is no such file. Check its name and folder.", path)
	} else if err == nil && info.IsDir() {
		return nil, refusal.New("%s: this is a folder. Name a file in it.", path)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return textfile.Read(path, f, c.encoding)
}

// verdict is the line that says a file would load.
func verdict(file *textfile.File, holds string, warnings []textfile.Problem) string {
	if len(warnings) > 0 {
		return file.Name + " loads, with warnings: " + holds + ".\n"
	}
	return file.Name + " is good: " + holds + ".\n"
}

// printChecked puts the warnings last, where a long listing cannot hide them.
func printChecked(cmd *cobra.Command, out []byte, warnings []textfile.Problem) error {
	if _, err := cmd.OutOrStdout().Write(out); err != nil {
		return err
	}
	var lines []byte
	for _, warning := range warnings {
		lines = text.AppendLines(lines, warning.Lines(), text.Screen{})
	}
	_, err := cmd.ErrOrStderr().Write(lines)
	return err
}

func printJSON(cmd *cobra.Command, value any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

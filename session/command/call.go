package command

import (
	"context"
	"encoding/json"
	"io"
	"strconv"
	"strings"

	"github.com/quadmud/quadmud/internal/refusal"
	"github.com/quadmud/quadmud/internal/text"
)

// Call is one use of a command.
type Call struct {
	Visitor
	Command *Command
	// Args are the words after the command's name, less flags.
	Args []string
	// Text is the rest of the line as typed, for a FreeText command.
	Text string
	// In and Out are a one-shot command's raw streams. Both are nil at the
	// prompt, and In is nil at a terminal.
	In  io.Reader
	Out io.Writer

	flags   map[string]string
	slashed bool // typed as it would be inside a game
}

// Arg returns argument i, or "" if there are fewer.
func (c *Call) Arg(i int) string {
	if i < len(c.Args) {
		return c.Args[i]
	}
	return ""
}

// Has reports whether a flag was given.
func (c *Call) Has(flag string) bool {
	_, given := c.flags[flag]
	return given
}

// Flag returns a flag's value, or "" if it was not given.
func (c *Call) Flag(flag string) string { return c.flags[flag] }

// Int returns a flag's value as a number from least to most, or fallback if it
// was not given.
func (c *Call) Int(flag string, fallback, least, most int) (int, error) {
	if !c.Has(flag) {
		return fallback, nil
	}
	n, err := strconv.Atoi(c.Flag(flag))
	if err != nil || n < least || n > most {
		return 0, refusal.Usage("--%s takes a whole number from %d to %d, not %s.", flag, least, most, c.Flag(flag))
	}
	return n, nil
}

// Show prints a reply: as one line of JSON if that was asked for.
func (c *Call) Show(reply Reply) error {
	if reply == nil {
		return nil
	}
	if !c.Has("json") {
		c.Print(reply.Lines(c.Screen())...)
		return nil
	}
	encoded, err := json.Marshal(reply)
	if err != nil {
		return err
	}
	c.Print(text.Line{Spans: []text.Span{{Text: string(encoded)}}, Layout: text.Data})
	return nil
}

// Step is the rest of a command, run once something has been asked.
type Step[T any] func(ctx context.Context, answer T) (Reply, error)

// Ask shows a prompt and gives the next line to then, which may ask again. A
// handler ends with `return call.Ask(...)`.
func (c *Call) Ask(prompt text.Prompt, then Step[string]) (Reply, error) {
	c.Enter(&question{call: c, prompt: prompt, then: then})
	return nil, nil
}

// Confirm runs then, after asking if there is a terminal and --yes was not given.
func (c *Call) Confirm(ctx context.Context, warning text.Line, then func(context.Context) (Reply, error)) (Reply, error) {
	if c.Has(Yes.Name) || !c.Screen().Terminal {
		return then(ctx)
	}
	c.Print(warning.In(text.Warning))
	prompt := text.Prompt{Label: "Go ahead? [y/N]", Choices: []text.Choice{{Line: "yes"}, {Line: "no"}}}
	return c.Ask(prompt, func(ctx context.Context, answer string) (Reply, error) {
		if answer = text.Fold(answer); answer != "y" && answer != "yes" {
			return nil, refusal.New("Nothing was changed.")
		}
		return then(ctx)
	})
}

// Receive gives then a file: standard input for a one-shot command, else the
// lines pasted up to a lone ".". Of a paste it keeps a little over limit bytes,
// enough for the file's reader to refuse it by name.
func (c *Call) Receive(ctx context.Context, limit int, then Step[io.Reader]) (Reply, error) {
	if c.In != nil {
		return then(ctx, incoming{c.In})
	}
	c.Print(text.Linef("Paste the text, then a line with only a dot (`.`) on it. Ctrl-C cancels."))
	c.Enter(&paste{call: c, limit: limit, then: then})
	return nil, nil
}

// Message is a reply that is only words.
type Message []text.Line

// Say returns a message of one line, formatted as by [text.Linef].
func Say(format string, args ...any) Message { return Message{text.Linef(format, args...)} }

// Lines returns the message.
func (m Message) Lines(text.Screen) []text.Line { return m }

// MarshalJSON gives {"message":"..."}.
func (m Message) MarshalJSON() ([]byte, error) {
	rows := make([]string, len(m))
	for i, line := range m {
		rows[i] = line.String()
	}
	return json.Marshal(struct {
		Message string `json:"message"`
	}{strings.Join(rows, "\n")})
}

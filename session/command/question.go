package command

import (
	"bytes"
	"context"
	"io"
	"strings"

	"github.com/quadmud/quadmud/internal/refusal"
	"github.com/quadmud/quadmud/internal/text"
)

// question is the mode behind [Call.Ask].
type question struct {
	call   *Call
	prompt text.Prompt
	then   Step[string]
}

func (q *question) Prompt() text.Prompt { return q.prompt }

func (q *question) Line(ctx context.Context, line string) error {
	q.call.Exit(q)
	return resume(ctx, q.call, q.then, line)
}

func (q *question) End(context.Context, Ending) { q.call.Print(text.Linef("Cancelled.")) }

// paste is the mode behind [Call.Receive].
type paste struct {
	call     *Call
	limit    int
	then     Step[io.Reader]
	file     bytes.Buffer
	lines    int
	longLine int // the first line that was too long to arrive, or 0
}

func (p *paste) Prompt() text.Prompt { return text.Prompt{Label: "paste", Verbatim: true} }

func (p *paste) Line(ctx context.Context, line string) error {
	p.lines++
	if strings.TrimSpace(line) != "." {
		if p.file.Len() <= p.limit {
			p.file.WriteString(line + "\n")
		}
		return nil
	}
	p.call.Exit(p)
	if p.longLine > 0 {
		return refusal.New("Nothing was loaded: line %d is too long to paste. Send the file as standard input instead: `ssh HOST %s NAME < FILE`.",
			p.longLine, p.call.Command.Name)
	}
	return resume[io.Reader](ctx, p.call, p.then, &p.file)
}

// LineLost spoils the paste: a file with a line missing must not load.
func (p *paste) LineLost() {
	if p.lines++; p.longLine == 0 {
		p.longLine = p.lines
	}
}

func (p *paste) End(context.Context, Ending) {
	p.call.Print(text.Linef("Cancelled: nothing was loaded."))
}

func resume[T any](ctx context.Context, call *Call, then Step[T], answer T) error {
	reply, err := then(ctx, answer)
	if err != nil {
		return err
	}
	return call.Show(reply)
}

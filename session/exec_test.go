package session

import (
	"context"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/quadmud/quadmud/internal/account"
	"github.com/quadmud/quadmud/internal/refusal"
	"github.com/quadmud/quadmud/internal/store/storetest"
	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/session/command"
)

// execution is a one-shot command under way.
type execution struct {
	*script
	status chan int
	// stderr may be read once the status has come.
	stderr strings.Builder
}

// executing runs a command as `ssh HOST COMMAND` would, and test beside it.
func executing(t *testing.T, entry *command.Command, test func(*testing.T, *execution)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		log := slog.New(slog.DiscardHandler)
		accounts := account.Open(storetest.Bolt(t), log)
		defer accounts.Close()
		table := command.NewTable(command.Feature{Commands: []*command.Command{entry}})
		host := NewHost(Config{Accounts: accounts, Log: log, Table: table})
		e := &execution{script: &script{input: make(chan string), closed: make(chan struct{})}, status: make(chan int, 1)}
		go func() {
			e.status <- host.Exec(t.Context(), e.script, Visit{Transport: "test"}, entry.Name, Streams{Err: &e.stderr})
		}()
		test(t, e)
		if err := host.Shutdown(t.Context()); err != nil {
			t.Error(err)
		}
	})
}

func TestACommandThatStaysIsAConversationOnceItHasRun(t *testing.T) {
	stay := does("stay", func(call *command.Call) error {
		call.Post(func(context.Context) error { return refusal.New("too late") })
		return nil
	})
	stay.Stays = true
	executing(t, stay, func(t *testing.T, e *execution) {
		if said := e.say(); !strings.HasSuffix(said, "done\ntoo late\n") {
			t.Errorf("got %q", said)
		}
		close(e.input)
		if status := <-e.status; status != 0 || e.stderr.Len() > 0 {
			t.Errorf("exit %d, with the errors %q", status, e.stderr.String())
		}
	})
}

func TestAOneShotCommandEndsWhenPostedWorkEndsItsMode(t *testing.T) {
	ask := does("ask", func(call *command.Call) error {
		call.Post(func(ctx context.Context) error {
			call.Interrupt(ctx)
			return nil
		})
		_, err := call.Ask(text.Prompt{}, nil)
		return err
	})
	executing(t, ask, func(t *testing.T, e *execution) {
		if status, said := <-e.status, e.say(); status != 0 || e.Reason() != command.ReasonDone || !strings.HasSuffix(said, "Cancelled.\n") {
			t.Errorf("exit %d, closed as %q, after %q", status, e.Reason(), said)
		}
	})
}

// The transport has yet to send the exit status, which a close would preempt.
func TestOtherPostedWorkLeavesAOneShotCommandOpen(t *testing.T) {
	ask := does("ask", func(call *command.Call) error {
		_, err := call.Ask(text.Prompt{}, func(context.Context, string) (command.Reply, error) {
			call.Post(func(context.Context) error { return nil })
			return nil, refusal.New("wrong")
		})
		return err
	})
	executing(t, ask, func(t *testing.T, e *execution) {
		e.say("an answer")
		if status := <-e.status; status != 1 || e.Reason() != "" || e.stderr.String() != "wrong\n" {
			t.Errorf("exit %d, closed as %q, with the errors %q", status, e.Reason(), e.stderr.String())
		}
	})
}

package outbox

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// client is a link that records its writes, and can stop reading.
type client struct {
	mu     sync.Mutex
	outbox *Outbox
	writes []string
	failed []error
	// reads, unless nil, holds up each write until it receives. Closing it fails them.
	reads chan struct{}
}

func newClient(pacer *Pacer) *client {
	c := new(client)
	c.outbox = New(c, &c.mu, pacer)
	return c
}

func newStalledClient(pacer *Pacer) *client {
	c := newClient(pacer)
	c.reads = make(chan struct{})
	return c
}

func (c *client) Write(p []byte) (int, error) {
	if c.reads != nil {
		if _, open := <-c.reads; !open {
			return 0, io.ErrClosedPipe
		}
	}
	c.locked(func() { c.writes = append(c.writes, string(p)) })
	return len(p), nil
}

func (c *client) Finish(batch []byte) []byte { return append(batch, "> "...) }
func (c *client) Fail(err error)             { c.failed = append(c.failed, err) }

func (c *client) Skipped(batch []byte, messages int) []byte {
	return fmt.Appendf(batch, "skipped %d\n", messages)
}

func (c *client) locked(do func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	do()
}

func (c *client) queue(s string) {
	c.locked(func() { c.outbox.Append(func(out []byte) []byte { return append(out, s...) }) })
}

func (c *client) reply(s string) {
	c.queue(s)
	c.locked(c.outbox.Flush)
}

func (c *client) chat(s string)   { c.locked(func() { c.outbox.Share([]byte(s), true) }) }
func (c *client) notice(s string) { c.locked(func() { c.outbox.Share([]byte(s), false) }) }

// after returns the writes made by the time that d has passed on the test's clock.
func (c *client) after(d time.Duration) (writes []string) {
	<-time.After(d)
	synctest.Wait()
	c.locked(func() { writes = slices.Clone(c.writes) })
	return writes
}

func (c *client) expect(t *testing.T, d time.Duration, want ...string) {
	t.Helper()
	if got := c.after(d); !slices.Equal(got, want) {
		t.Fatalf("writes are %q, want %q", got, want)
	}
}

func TestBroadcastsWaitForTheGapAndGoAsOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClient(new(Pacer))
		c.chat("a\n")
		c.expect(t, 0, "a\n> ")
		c.chat("b\n")
		c.notice("c\n")
		c.expect(t, Gap-time.Microsecond, "a\n> ")
		c.expect(t, time.Microsecond, "a\n> ", "b\nc\n> ")
	})
}

func TestAReplyGoesAtOnceWithItsPromptAndWhatWaited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClient(new(Pacer))
		c.reply("one\n")
		c.chat("chat\n")
		c.reply("two\n")
		c.expect(t, 0, "one\n> ", "chat\ntwo\n> ")
		c.chat("more\n")
		c.queue("urgent\n")
		c.locked(c.outbox.Hurry)
		c.expect(t, 0, "one\n> ", "chat\ntwo\n> ", "more\nurgent\n> ")
		c.expect(t, time.Minute, "one\n> ", "chat\ntwo\n> ", "more\nurgent\n> ")
		if c.outbox.queue != nil {
			t.Error("an idle outbox keeps a buffer")
		}
	})
}

func TestALongReplyIsSentWholeInSlicesOfLines(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, long := newClient(new(Pacer)), strings.Repeat("a line\r\n", Limit)
		c.reply(long)
		for _, write := range c.writes[:len(c.writes)-1] {
			if len(write) > 2*slice || !strings.HasSuffix(write, "\r\n") {
				t.Fatalf("a write of %d bytes ends in %q", len(write), write[len(write)-2:])
			}
		}
		if strings.Join(c.writes, "") != long+"> " || c.failed != nil {
			t.Errorf("the reply did not arrive whole; failures: %v", c.failed)
		}
	})
}

func TestASlowClientLosesOnlyTheOldestChatAndIsTold(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newStalledClient(new(Pacer))
		c.notice("first\n")
		synctest.Wait()
		c.queue("reply\n")
		const messages, size = 300, 1000
		for i := range messages {
			c.chat(fmt.Sprintf("%*d\n", size-1, i))
			if i == 5 {
				c.notice("notice\n")
			}
		}
		for !strings.HasSuffix(strings.Join(c.after(Gap), ""), "299\n> ") {
			c.reads <- struct{}{}
		}

		var skipped int
		got := strings.Join(c.writes, "")
		if _, err := fmt.Sscanf(got, "first\n> reply\nskipped %d", &skipped); err != nil {
			t.Fatalf("output begins %.40q", got)
		}
		want := fmt.Appendf(nil, "first\n> reply\nskipped %d\nnotice\n", skipped)
		for i := skipped; i < messages; i++ {
			want = fmt.Appendf(want, "%*d\n", size-1, i)
		}
		if got != string(want)+"> " || (messages-skipped)*size > chatLimit || c.failed != nil {
			t.Errorf("with %d skipped, the rest is not the newest chat within the limit; failures: %v", skipped, c.failed)
		}
	})
}

func TestAStalledClientIsDroppedAtTheLimit(t *testing.T) {
	for name, send := range map[string]func(*client, string){"chat": (*client).chat, "notices": (*client).notice, "replies": (*client).queue} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c := newStalledClient(new(Pacer))
				c.notice("first\n")
				synctest.Wait()
				for range Limit / 1024 {
					send(c, strings.Repeat("x", 1024))
				}
				if c.failed != nil {
					t.Fatal("dropped within the limit")
				}
				send(c, "x")
				c.reply("a flush must not wait for a client that has been dropped")
				close(c.reads)
				c.expect(t, time.Second)
				if len(c.failed) != 1 || !errors.Is(c.failed[0], ErrStalled) {
					t.Errorf("failures: %v", c.failed)
				}
			})
		})
	}
}

func TestStalledClientsDelayNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pacer := new(Pacer)
		for range 200 {
			stalled := newStalledClient(pacer)
			defer close(stalled.reads)
			stalled.chat("hello\n")
		}
		<-time.After(time.Microsecond) // so that it is last in line
		healthy := newClient(pacer)
		healthy.chat("hello\n")
		healthy.expect(t, 2*Gap, "hello\n> ")
	})
}

func TestAFailedWriteIsReportedOnce(t *testing.T) {
	c := newStalledClient(new(Pacer))
	close(c.reads)
	c.reply("one")
	c.reply("two")
	if len(c.failed) != 1 || !errors.Is(c.failed[0], io.ErrClosedPipe) {
		t.Errorf("failures: %v", c.failed)
	}
}

func TestACrowdHearsEverythingInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pacer, crowd, want := new(Pacer), make([]*client, 100), ""
		for i := range crowd {
			crowd[i] = newClient(pacer)
		}
		const lines = 200
		for i := range lines {
			line := fmt.Sprintln(i)
			want += line
			for _, c := range crowd {
				c.chat(line)
			}
			crowd[i%len(crowd)].reply("")
			<-time.After(time.Millisecond)
		}
		for _, c := range crowd {
			writes := c.after(Gap)
			if got := strings.ReplaceAll(strings.Join(writes, ""), "> ", ""); got != want {
				t.Fatalf("heard %q", got)
			}
			if replies := lines / len(crowd); len(writes) > int(lines*time.Millisecond/Gap)+1+replies {
				t.Fatalf("%d writes for %d lines", len(writes), lines)
			}
		}
	})
}

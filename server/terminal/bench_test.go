package terminal

import (
	"io"
	"sync/atomic"
	"testing"

	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/session/command"
)

// meter counts what is written to it.
type meter struct{ writes, bytes atomic.Int64 }

func (m *meter) Write(p []byte) (int, error) {
	m.writes.Add(1)
	m.bytes.Add(int64(len(p)))
	return len(p), nil
}

// keystrokes gives one key a read, over and over, for as long as more is true.
type keystrokes struct {
	keys string
	next int
	more func() bool
}

func (k *keystrokes) Read(p []byte) (int, error) {
	if !k.more() {
		return 0, io.EOF
	}
	p[0] = k.keys[k.next%len(k.keys)]
	k.next++
	return 1, nil
}

func BenchmarkKeystroke(b *testing.B) {
	var out meter
	b.ReportAllocs()
	in := &keystrokes{keys: "say the quick brown fox jumps over the lazy dog\r", more: b.Loop}
	conn := New(Config{In: in, Out: &out, Client: Describe("xterm-256color", nil, 80, 24)})
	defer conn.Close(command.ReasonDone)
	for prompt, err := new(text.Prompt), error(nil); err == nil; _, err = conn.ReadLine() {
		conn.Show(nil, prompt)
	}
	b.ReportMetric(float64(out.bytes.Load())/float64(b.N), "sent-B/op")
}

// BenchmarkBroadcast sends a line to 1,000 terminals, without the system calls.
func BenchmarkBroadcast(b *testing.B) {
	var out meter
	crowd := make([]*Conn, 1000)
	for i := range crowd {
		crowd[i] = New(Config{Out: &out, Client: Describe("xterm-256color", nil, 80+i%4, 24)})
		crowd[i].Show(nil, &text.Prompt{})
		defer crowd[i].Close(command.ReasonDone)
	}
	b.ReportAllocs()
	for b.Loop() {
		chat := &text.Broadcast{Lines: []text.Line{text.Linef("%s shouts: %s", text.Player.Of("kay"), "who is up for a race?")}, Chat: true}
		for _, conn := range crowd {
			conn.Notify(chat)
		}
	}
	b.ReportMetric(float64(out.writes.Load())/float64(b.N), "writes/op")
}

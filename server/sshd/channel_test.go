package sshd

import (
	"context"
	"errors"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/quadmud/quadmud/internal/text"
	"github.com/quadmud/quadmud/server"
	"github.com/quadmud/quadmud/session/command"
)

func TestACommandArrivesAsTyped(t *testing.T) {
	if got, want := run(start(t, server.Limits{}, 0).guest(), `echo don't say "so"`), `[don't say "so"]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheEndOfInputIsNotALostLink(t *testing.T) {
	for name, c := range map[string]struct {
		end    func(*gossh.Client, talk) error
		ending command.Ending
		reason command.Reason
	}{
		"input ended":    {func(_ *gossh.Client, k talk) error { return errors.Join(k.in.Close(), k.Wait()) }, command.Quit, command.ReasonEndOfInput},
		"channel closed": {func(_ *gossh.Client, k talk) error { return k.Close() }, command.CutOff, command.ReasonLinkLost},
		"socket closed":  {func(c *gossh.Client, _ talk) error { return c.Close() }, command.CutOff, command.ReasonLinkLost},
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t, server.Limits{}, 0)
			client := f.guest()
			k := shell(client)
			k.send("play")
			k.until("game> ")
			check(c.end(client, k))
			if got := receive(t, f.endings); got != c.ending {
				t.Errorf("the game's ending is %d, want %d", got, c.ending)
			}
			client.Close()
			f.awaitEnded(c.reason)

			client = f.guest()
			k = newTalk(client)
			check(k.Start("upload"))
			k.until("ready")
			k.send("half of a file")
			check(c.end(client, k))
			if err := receive(t, f.uploads); (err == nil) != (c.ending == command.Quit) {
				t.Errorf("the upload ended with %v", err)
			}
		})
	}
}

func TestResizingNeverHoldsUpInput(t *testing.T) {
	f := start(t, server.Limits{}, 0)
	for _, opening := range []string{"", "play"} {
		k := newTalk(f.guest())
		check(k.RequestPty("xterm", 0, 0, nil))
		check(k.Start(opening))
		k.send("/screen")
		k.until("w=0 ")
		for width := range 100 {
			check(k.WindowChange(24, width))
		}
		must(k.SendRequest("wait-for-the-resizes", true, nil))
		k.send("/screen")
		k.until("w=99 ")
	}
}

func TestATerminalGetsOneCRBeforeEachLF(t *testing.T) {
	f := start(t, server.Limits{}, 0)
	for line, want := range map[string]string{"raw": "one\r\ntwo\r\n", "echo hi": "[hi]\r\n"} {
		s := must(f.guest().NewSession())
		check(s.RequestPty("xterm", 24, 80, nil))
		if got := string(must(s.Output(line))); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestForwardingOfEveryKindIsRefused(t *testing.T) {
	f := start(t, server.Limits{}, 0)
	client := f.guest()
	for _, kind := range []string{"direct-tcpip", "direct-streamlocal@openssh.com", "tun@openssh.com", "x11"} {
		_, _, err := client.OpenChannel(kind, nil)
		if refused, ok := errors.AsType[*gossh.OpenChannelError](err); !ok || refused.Reason != gossh.UnknownChannelType {
			t.Errorf("a %s channel gave %v", kind, err)
		}
	}
	if _, err := client.Listen("tcp", "127.0.0.1:0"); err == nil {
		t.Error("a remote forward was granted")
	}
	s := must(client.NewSession())
	for _, request := range []string{"auth-agent-req@openssh.com", "x11-req"} {
		if must(s.SendRequest(request, true, nil)) {
			t.Errorf("%s was granted", request)
		}
	}
	if s.RequestSubsystem("netconf") == nil {
		t.Error("an unknown subsystem was granted")
	}
}

func TestChannelsAndVariablesAreCapped(t *testing.T) {
	client := start(t, server.Limits{}, 0).guest()
	k := newTalk(client)
	for range maxChannels - 1 {
		must(client.NewSession())
	}
	if _, err := client.NewSession(); err == nil {
		t.Error("one channel too many was opened")
	}

	if k.Setenv("PATH", "/") == nil || k.Setenv("LANG", strings.Repeat("x", maxSetting+1)) == nil {
		t.Error("a variable that is of no use was kept")
	}
	check(k.Setenv("LANG", "en_GB.UTF-8"))
	check(k.Setenv("LANG", "C"))
	check(k.RequestPty("xterm", 24, 80, nil))
	check(k.Start("screen"))
	k.until("a=true.")
}

func TestAPanicEndsOneConversation(t *testing.T) {
	f := start(t, server.Limits{}, 0)
	client := f.guest()
	bystander, victim := shell(f.guest()), shell(client)
	victim.send("panic")
	victim.until("not your fault")
	if exit, ok := errors.AsType[*gossh.ExitError](victim.Wait()); !ok || exit.ExitStatus() != 1 {
		t.Errorf("the conversation ended with %v", exit)
	}
	client.Close()
	f.awaitEnded(command.ReasonPanic)
	bystander.send("echo alive")
	bystander.until("[alive]")
}

func TestAClientThatStopsReadingIsDropped(t *testing.T) {
	t.Parallel()
	f := start(t, server.Limits{}, 0)
	shell(f.guest()).send("expose")
	visitor, notice := receive(t, f.visitors), text.Notice(text.Linef("%s", strings.Repeat("x", 32<<10)))
	ticker, stop := time.NewTicker(2*time.Millisecond), make(chan struct{})
	var notifying sync.WaitGroup
	notifying.Go(func() {
		for {
			select {
			case <-stop:
				return
			case <-ticker.C:
				visitor.Notify(notice)
			}
		}
	})
	defer notifying.Wait()
	defer close(stop)
	f.awaitEnded(command.ReasonStalled)
}

func TestRepliesAndBroadcastsShareAChannelWhole(t *testing.T) {
	f := start(t, server.Limits{}, 0)
	k := shell(f.guest())
	k.send("expose")
	visitor := receive(t, f.visitors)
	const each = 200
	var notifying sync.WaitGroup
	notifying.Go(func() {
		for range each {
			visitor.Notify(text.Notice(text.Linef("[notice]")))
		}
	})
	for range each {
		k.send("echo reply")
	}
	notifying.Wait()
	k.in.Close()
	said := string(must(io.ReadAll(k.out)))
	if notices, replies := strings.Count(said, "[notice]\n"), strings.Count(said, "[reply]\n"); notices != each || replies != each {
		t.Errorf("got %d notices and %d replies", notices, replies)
	}
}

// deaf returns a conversation whose client answers no request.
func (f *fixture) deaf() gossh.Channel {
	conn, _, _, err := gossh.NewClientConn(f.socket(), f.addr, signIn("guest"))
	check(err)
	channel, _, err := conn.OpenChannel("session", nil)
	check(err)
	must(channel.SendRequest("shell", true, nil))
	return channel
}

func TestKeepalivesFindADeadPeerAndSpareAQuietOne(t *testing.T) {
	t.Parallel()
	f := start(t, server.Limits{}, 3*time.Second) // also how long the quiet one has to answer
	quiet := shell(f.guest())
	quiet.until("> ")
	must(io.WriteString(f.deaf(), "play\n"))
	f.awaitEnded(command.ReasonDeadPeer)
	if receive(t, f.endings) != command.CutOff {
		t.Error("a dead peer's game should wait to be resumed")
	}
	quiet.send("echo alive")
	quiet.until("[alive]")
}

func TestInputEndsEvenIfTheClientAnswersNoRequest(t *testing.T) {
	t.Parallel()
	f := start(t, server.Limits{}, 0)
	channel := f.deaf()
	must(io.WriteString(channel, "play\n"))
	check(channel.CloseWrite())
	if receive(t, f.endings) != command.Quit {
		t.Error("the game should have been given up")
	}
}

func TestAConnectionThatStartsNothingTimesOut(t *testing.T) {
	t.Parallel()
	f := start(t, server.Limits{HandshakeTimeout: 6 * time.Second}, 0) // the good handshakes must fit in it too
	playing := shell(f.guest())
	playing.until("> ")
	must(f.guest().NewSession())
	f.awaitEnded(server.ReasonHandshakeTimeout)
	playing.send("echo alive")
	playing.until("[alive]")
}

func TestNoShellBeginsAfterAShutdown(t *testing.T) {
	f := start(t, server.Limits{}, 0)
	client := f.guest()
	told, late := shell(client), newTalk(client)
	told.until("> ")
	shaking := newTalk(f.guest())
	f.gate.Close()
	check(f.host.Shutdown(context.Background()))
	told.until("shutting down")

	if shaking.Shell() == nil {
		t.Error("a handshake under way got a shell")
	}
	if late.Shell() == nil {
		if said := string(must(io.ReadAll(late.out))); strings.Contains(said, "> ") {
			t.Errorf("an open connection got another conversation: %q", said)
		}
	}
}

func TestAFullServerSaysSoBeforeAnyKeyExchange(t *testing.T) {
	f := start(t, server.Limits{MaxConnections: 1}, 0)
	shell(f.guest()).until("> ")
	if _, _, _, err := gossh.NewClientConn(f.socket(), f.addr, signIn("guest")); err == nil || !strings.Contains(err.Error(), "server is full") {
		t.Errorf("got %v", err)
	}
}

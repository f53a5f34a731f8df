package web_test

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/quadmud/quadmud/internal/e2e"
)

func TestMain(m *testing.M) { e2e.Main(m) }

// markup would run, or at least show, if it were ever taken for HTML or SVG.
const markup = `<img src=x onerror=alert(1)></svg><script>`

// markupMap has it in a place's name and in an event's texts.
const markupMap = "Home\n\t" + markup + ", 5\n" + markup + "\n\tEnd, 5\nEnd\n---\n" +
	markup + ", <b>event</b>, <i>win</i>, <u>lose</u>, 0, 0, 1\n"

// parRoute wins the built-in map with the usual character.
var parRoute = []string{"Public Policy", "The Commons", "The Quad", "Math Psych Building", "The Stairs by Sherman", "ITE"}

func winRace(v e2e.Visitor, command string) {
	v.Script(append([]string{command, "", "", ""}, parRoute...)...).Want(0, "Score: 1000\nSaved")
}

// tab does what the play page does, without a browser.
type tab struct {
	t      *testing.T
	server *e2e.Server
	ctx    context.Context
	socket *websocket.Conn
	unread []string

	cookie, name string
}

// open connects with a cookie, which may be empty, and returns at the first prompt.
func open(t *testing.T, s *e2e.Server, cookie, query string) *tab {
	t.Helper()
	b, status := dial(t, s, query, http.Header{"Cookie": {"quadmud=" + cookie}})
	if status != http.StatusSwitchingProtocols {
		t.Fatalf("the socket was answered with %d", status)
	}
	b.cookie = cookie
	b.greeting()
	return b
}

func dial(t *testing.T, s *e2e.Server, query string, header http.Header) (*tab, int) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), e2e.Patience)
	t.Cleanup(cancel)
	socket, response, err := websocket.Dial(ctx, "ws://"+s.HTTPAddr+"/socket"+query, &websocket.DialOptions{HTTPHeader: header}) //nolint:bodyclose // Dial does
	if response == nil {
		t.Fatal(err)
	}
	if socket != nil {
		socket.SetReadLimit(-1)
		t.Cleanup(func() { _ = socket.CloseNow() })
	}
	return &tab{t: t, server: s, ctx: ctx, socket: socket}, response.StatusCode
}

// greeting waits for the first prompt, and leaves all to be expected again.
func (b *tab) greeting() {
	b.t.Helper()
	b.unread = append(strings.Split(b.expect(`{"prompt":{"label":"`), "\n"), b.unread...)
}

func (b *tab) write(message string) {
	b.t.Helper()
	if err := b.socket.Write(b.ctx, websocket.MessageText, []byte(message)); err != nil {
		b.t.Fatal(err)
	}
}

func (b *tab) send(lines ...string) {
	b.t.Helper()
	for _, line := range lines {
		message, _ := json.Marshal(map[string]string{"line": line})
		b.write(string(message))
	}
}

// expect waits for an event that holds phrase, and returns those up to it.
func (b *tab) expect(phrase string) string {
	b.t.Helper()
	var passed []string
	for {
		if len(b.unread) == 0 {
			_, message, err := b.socket.Read(b.ctx)
			if err != nil {
				b.t.Fatalf("waiting for %s: %v, after\n%s", phrase, err, strings.Join(passed, "\n"))
			}
			for event := range strings.Lines(string(message)) {
				b.unread = append(b.unread, b.note(strings.TrimSpace(event)))
			}
		}
		passed, b.unread = append(passed, b.unread[0]), b.unread[1:]
		if strings.Contains(passed[len(passed)-1], phrase) {
			return strings.Join(passed, "\n")
		}
	}
}

// note acts on an event, and returns a line as its text and any other as it came.
func (b *tab) note(raw string) string {
	var event struct {
		Line   *struct{ Spans []struct{ Text string } }
		Name   string
		Ticket string
	}
	if err := json.Unmarshal([]byte(raw), &event); err != nil {
		b.t.Fatalf("%s: %v", raw, err)
	}
	switch {
	case event.Name != "":
		b.name = event.Name
	case event.Ticket != "":
		cookie := request(b.t, b.server, http.MethodPost, "/ticket", event.Ticket, nil).cookies[0]
		if !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.Path != "" || cookie.MaxAge <= 0 {
			b.t.Errorf("the cookie is %s", cookie)
		}
		b.cookie = cookie.Value
	case event.Line != nil:
		var text strings.Builder
		for _, span := range event.Line.Spans {
			text.WriteString(span.Text)
		}
		return text.String()
	}
	return raw
}

type answer struct {
	status  int
	header  http.Header
	cookies []*http.Cookie
	body    string
}

func request(t *testing.T, s *e2e.Server, method, path, body string, header http.Header) answer {
	t.Helper()
	r, err := http.NewRequestWithContext(t.Context(), method, "http://"+s.HTTPAddr+path, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	if header != nil {
		r.Header, r.Host = header, header.Get("Host")
	}
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return answer{response.StatusCode, response.Header, response.Cookies(), string(data)}
}

package server

import (
	"bufio"
	"bytes"
	"errors"
	"net"
	"os"
	"time"

	"github.com/pires/go-proxyproto"
)

// proxyHeaderWait is how long a trusted address has to send a header. A Telnet
// client there that is not behind the proxy waits this long for its greeting.
const proxyHeaderWait = time.Second

// longestLine is the most bytes in a header of version 1.
const longestLine = 107

// proxiedConn is a connection from a trusted address, past its header.
type proxiedConn struct {
	net.Conn
	client net.Addr
	unread []byte
}

// readProxyHeader reads a PROXY header of either version. It is optional, since
// an HTTP proxy sends none, and nor does an operator on the proxy's own host.
func readProxyHeader(conn net.Conn) (*proxiedConn, error) {
	_ = conn.SetReadDeadline(time.Now().Add(proxyHeaderWait))
	defer conn.SetReadDeadline(time.Time{}) //nolint:errcheck // a broken connection fails its next read

	reader := bufio.NewReader(conn)
	proxied := &proxiedConn{Conn: conn, client: conn.RemoteAddr()}
	if _, err := reader.Peek(1); errors.Is(err, os.ErrDeadlineExceeded) {
		return proxied, nil
	} else if err != nil {
		return nil, err
	}
	bufferLine(reader)
	header, err := proxyproto.Read(reader)
	// A few bytes that begin as a header does, such as a bare Enter, leave it
	// waiting for more. Once it knows a header, it leaves nothing unread.
	tooShort := errors.Is(err, os.ErrDeadlineExceeded) && reader.Buffered() > 0
	if err != nil && !tooShort && !errors.Is(err, proxyproto.ErrNoProxyProtocol) {
		return nil, err
	}
	if err == nil && header.Command.IsProxy() {
		if client, _, ok := header.TCPAddrs(); ok {
			proxied.client = client
		}
	}
	unread, _ := reader.Peek(reader.Buffered())
	proxied.unread = bytes.Clone(unread)
	return proxied, nil
}

// bufferLine waits for all of what may be a header of version 1, since the library
// refuses one that takes a second read. It leaves an error for the library to meet.
func bufferLine(reader *bufio.Reader) {
	for size := 1; size <= longestLine; size++ {
		line, err := reader.Peek(size)
		if err != nil || line[size-1] == '\n' || !bytes.HasPrefix(proxyproto.SIGV1, line[:min(size, len(proxyproto.SIGV1))]) {
			return
		}
	}
}

func (c *proxiedConn) RemoteAddr() net.Addr { return c.client }

func (c *proxiedConn) Read(p []byte) (int, error) {
	if len(c.unread) == 0 {
		return c.Conn.Read(p)
	}
	n := copy(p, c.unread)
	if c.unread = c.unread[n:]; len(c.unread) == 0 {
		c.unread = nil
	}
	return n, nil
}

func (c *proxiedConn) CloseWrite() error { return closeWrite(c.Conn) }

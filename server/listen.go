package server

import (
	"context"
	"net"
	"strconv"
)

// Listen listens on a TCP address. For "localhost" it returns a listener on
// 127.0.0.1 and, where there is IPv6, one on the same port of ::1, since clients
// differ in which they try.
func Listen(ctx context.Context, address string) ([]net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	if host != "localhost" {
		listener, err := listen(ctx, "tcp", address)
		if err != nil {
			return nil, err
		}
		return []net.Listener{listener}, nil
	}
	for retries := 10; ; retries-- {
		four, err := listen(ctx, "tcp4", net.JoinHostPort("127.0.0.1", port))
		if err != nil {
			return nil, err
		}
		chosen := strconv.Itoa(four.Addr().(*net.TCPAddr).Port)
		six, err := listen(ctx, "tcp6", net.JoinHostPort("::1", chosen))
		if err == nil {
			return []net.Listener{four, six}, nil
		}
		if !AddressInUse(err) {
			return []net.Listener{four}, nil
		}
		// Clients that try ::1 first would reach some other program.
		four.Close()
		if port != "0" || retries == 0 {
			return nil, err
		}
	}
}

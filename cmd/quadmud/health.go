package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/spf13/cobra"
)

// healthPatience is within the Dockerfile's timeout, so that Docker records the reason.
const healthPatience = 2500 * time.Millisecond

func healthCommand() *cobra.Command {
	var address string
	cmd := &cobra.Command{
		Use:   "health",
		Short: "Ask a server whether it is serving",
		Long: `Ask a server for /healthz, and exit with status 0 if it is serving, or else 1.

It works with or without TLS, and does not check the certificate. It is the
container's health check.`,
		Example: `  quadmud health
  quadmud health --http :443`,
		Args:    cobra.NoArgs,
		PreRunE: readEnvironment,
		RunE: func(cmd *cobra.Command, _ []string) error {
			host, port, ok := splitAddress(address, "localhost")
			if !ok {
				return usagef("--http takes the HOST:PORT or :PORT that the server listens on, not %q", address)
			}
			if host == "" {
				host = "localhost"
			}
			if err := checkHealth(cmd.Context(), net.JoinHostPort(host, port)); err != nil {
				return err
			}
			_, err := fmt.Fprintln(cmd.OutOrStdout(), "ok")
			return err
		},
	}
	cmd.Flags().StringVar(&address, "http", defaultHTTP, "the `ADDR` that the server was given")
	return cmd
}

func checkHealth(ctx context.Context, address string) error {
	ctx, cancel := context.WithTimeout(ctx, healthPatience)
	defer cancel()
	err := askHealth(ctx, "https://"+address)
	if errors.Is(err, http.ErrSchemeMismatch) {
		err = askHealth(ctx, "http://"+address)
	}
	if err != nil {
		return fmt.Errorf("no server is well at %s (%w): start one, or give the --http that it runs with", address, err)
	}
	return nil
}

func askHealth(ctx context.Context, site string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, site+"/healthz", nil)
	if err != nil {
		return err
	}
	// The certificate names the public host, not this address, and nothing secret is sent.
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return errors.New(response.Status)
	}
	return nil
}

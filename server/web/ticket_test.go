package web

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/quadmud/quadmud/internal/account"
	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/internal/store/storetest"
)

func TestATicketExpiresUnlessItIsUsed(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s store.Store) {
		desk := tickets{s, account.Open(s, slog.New(slog.DiscardHandler))}
		token, err := desk.exchange(t.Context(), "", "ada")
		if err != nil {
			t.Fatal(err)
		}
		wantFresh := func() {
			t.Helper()
			records, err := s.Scan(t.Context(), ticketPrefix, "", 2)
			if err != nil || len(records) != 1 {
				t.Fatalf("the tickets are %v, %v", records, err)
			}
			if left := records[0].Expires.Sub(s.Now()); (left - ticketLife).Abs() > time.Hour {
				t.Errorf("the ticket has %s left", left)
			}
			if strings.Contains(records[0].Key+string(records[0].Value), token) {
				t.Error("the store holds the token itself")
			}
		}
		wantFresh()

		var age store.Batch
		age.PutFor(ticketKey(token), store.Encode(ticket{Player: "ada", Renewed: s.Now().Add(time.Hour - ticketLife)}), time.Hour)
		if err := s.Commit(t.Context(), &age); err != nil {
			t.Fatal(err)
		}
		if got, err := desk.redeem(t.Context(), token); got != "ada" || err != nil {
			t.Errorf("it gives %q, %v", got, err)
		}
		wantFresh()
	})
}

package moderation_test

import (
	"errors"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quadmud/quadmud/internal/account"
	"github.com/quadmud/quadmud/internal/account/clienttest"
	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/internal/store/redistest"
	"github.com/quadmud/quadmud/internal/store/storetest"
	"github.com/quadmud/quadmud/internal/waittest"
	"github.com/quadmud/quadmud/scoreboard"
	"github.com/quadmud/quadmud/world"
	"github.com/quadmud/quadmud/world/content"
	"github.com/quadmud/quadmud/world/moderation"
)

const teacherKey = "ssh-ed25519 teacher"

// server is a world with an admin, whose log is a file.
type server struct {
	*world.World
	t     *testing.T
	admin moderation.Admin
	log   string
}

func start(t *testing.T, s store.Store) server {
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	ok(t, err)
	t.Cleanup(func() { log.Close() })
	w, err := world.Open(t.Context(), world.Config{Store: s, Log: slog.New(slog.NewTextHandler(log, nil))})
	ok(t, err)
	t.Cleanup(w.Close)
	return server{w, t, w.Moderation.As("teacher", teacherKey), log.Name()}
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (s server) arrive(name, addr string) (*clienttest.Client, error) {
	c := &clienttest.Client{Key: "ssh-ed25519 " + name, Addr: netip.MustParseAddr(addr), IsAdmin: name == "teacher"}
	admission, err := s.Accounts.Admit(s.t.Context(), account.Arrival{User: name, Key: c.Key, Addr: c.Addr, Admin: c.IsAdmin, Interactive: true})
	c.As = admission.Player
	return c, err
}

func (s server) connect(name, addr string) *clienttest.Client {
	s.t.Helper()
	c, err := s.arrive(name, addr)
	ok(s.t, err)
	s.Campus.Enter(c)
	return c
}

func wantFate(t *testing.T, fate string, clients ...*clienttest.Client) {
	t.Helper()
	for _, c := range clients {
		if c.Fate() != fate {
			t.Errorf("%s is %q, want %q", c.As.Name, c.Fate(), fate)
		}
	}
}

func TestBansAndKicksHitTheirTargetsAlone(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st store.Store) {
		ctx, s := t.Context(), start(t, st)
		ada, adaAgain, bob := s.connect("ada", "192.0.2.1"), s.connect("ada", "192.0.2.2"), s.connect("bob", "192.0.2.3")
		cy, teacher, dee := s.connect("cy", "198.51.100.7"), s.connect("teacher", "198.51.100.8"), s.connect("dee", "192.0.2.4")

		ok(t, s.admin.Kick(t.Context(), ada.As))
		wantFate(t, "kicked", ada, adaAgain)
		wantFate(t, "", bob, cy, teacher, dee, s.connect("ada", "192.0.2.1"))
		if s.admin.Kick(t.Context(), account.Player{ID: "absent"}) == nil {
			t.Error("kicked someone who is not online")
		}

		hall := account.Target{Network: netip.MustParsePrefix("198.51.100.0/24")}
		ok(t, s.admin.Ban(ctx, bob.As, []account.Target{{Player: bob.As.ID}, {Key: account.Key{Public: bob.Key}.Fingerprint()}}, 0))
		ok(t, s.admin.Ban(ctx, account.Player{}, []account.Target{hall}, time.Hour))
		wantFate(t, "banned", bob, cy)
		wantFate(t, "", teacher, dee)

		if lifted, err := s.admin.Unban(ctx, bob.As, account.Target{Player: bob.As.ID}); lifted != 2 || err != nil {
			t.Errorf("lifted %d of bob's two bans: %v", lifted, err)
		}
		s.connect("bob", "192.0.2.3")
		if _, err := s.arrive("bob", "198.51.100.9"); !errors.Is(err, account.ErrBanned) {
			t.Errorf("the hall's ban went too: %v", err)
		}
	})
}

func TestABanCatchesWhoeverWasOnTheirWayIn(t *testing.T) {
	s := start(t, storetest.Bolt(t))
	ada, err := s.arrive("ada", "192.0.2.1")
	ok(t, err)
	ok(t, s.admin.Ban(t.Context(), ada.As, []account.Target{{Player: ada.As.ID}}, 0))
	wantFate(t, "", ada)
	s.Moderation.Screen(t.Context(), ada)
	wantFate(t, "banned", ada)
}

func TestOrdersReachOtherServersEvenIfTheirNewsIsLost(t *testing.T) {
	redis := redistest.Start(t)
	here, there := start(t, storetest.Connect(t, redis.URL)), start(t, storetest.Connect(t, redis.URL))
	ada, bob, cy := there.connect("ada", "192.0.2.1"), there.connect("bob", "192.0.2.2"), there.connect("cy", "192.0.2.3")
	waittest.Eventually(t, "all are seen", func() bool { return here.Campus.Count() == 3 })

	ok(t, here.admin.Kick(t.Context(), ada.As))
	ok(t, here.admin.Ban(t.Context(), bob.As, []account.Target{{Player: bob.As.ID}}, 0))
	waittest.Eventually(t, "both have gone", func() bool { return ada.Fate() == "kicked" && bob.Fate() == "banned" })

	// The directory records a ban without ordering anyone out.
	ok(t, here.Accounts.Ban(t.Context(), account.Ban{Target: account.Target{Player: cy.As.ID}, Until: account.Forever}))
	wantFate(t, "", cy)
	redis.Do("CLIENT", "KILL", "TYPE", "pubsub")
	waittest.Eventually(t, "the ban is found on reconnecting", func() bool { return cy.Fate() == "banned" })
}

// unanswering is a shared store on which no server answers a question.
type unanswering struct{ store.Store }

func (unanswering) Shared() bool { return true }

func (s unanswering) Publish(topic string, payload []byte) {
	if !strings.HasPrefix(topic, "campus/answers/") {
		s.Store.Publish(topic, payload)
	}
}

func TestAKickReachesAServerThatIsSlowToAnswer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := unanswering{storetest.Bolt(t)}
		here, there := start(t, s), start(t, s)
		ada := there.connect("ada", "192.0.2.1")
		waittest.Eventually(t, "ada is counted", func() bool { return here.Campus.Count() == 1 })
		ok(t, here.admin.Kick(t.Context(), ada.As))
		wantFate(t, "kicked", ada)
	})
}

func TestRenameAndForgetKeepTheBoardsTrue(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st store.Store) {
		ctx, s := t.Context(), start(t, st)
		ada, bob := s.connect("ada", "192.0.2.1").As, s.connect("bob", "192.0.2.2").As
		for p, score := range map[*account.Player]int{&ada: 9, &bob: 5} {
			_, err := s.Scores.Record(ctx, &scoreboard.Result{
				ID: p.Name, Player: p.ID, Name: p.Name, Game: "balloon", Board: "balloon", Score: score, Points: 10 * score, Began: st.Now(), Ended: st.Now(),
			})
			ok(t, err)
		}
		_, err := s.Content.LoadOwn(ctx, ada, "pets", strings.NewReader("cat\ndog\n"), "", content.Options{})
		ok(t, err)
		wantBoards := func(want string) {
			t.Helper()
			for _, board := range []string{"global", "balloon"} {
				page, err := s.Scores.Top(ctx, scoreboard.Query{Board: board})
				ok(t, err)
				var names []string
				for _, entry := range page.Entries {
					names = append(names, entry.Name)
				}
				if got := strings.Join(names, " "); got != want {
					t.Errorf("%s lists %q, want %q", board, got, want)
				}
			}
		}
		_, err = s.admin.Rename(ctx, ada, "student7")
		ok(t, err)
		wantBoards("student7 bob")
		ok(t, s.admin.Forget(ctx, ada))
		wantBoards("bob")
		if groups, err := s.Content.Own(ctx, ada); len(groups) > 0 || err != nil {
			t.Errorf("her word groups remain: %v, %v", groups, err)
		}
	})
}

func TestEveryActionIsLoggedWithWhoDidIt(t *testing.T) {
	ctx, s := t.Context(), start(t, storetest.Bolt(t))
	client := s.connect("ada", "192.0.2.1")
	ada, target := client.As, account.Target{Player: client.As.ID}
	ok(t, s.admin.Mute(ctx, ada, 0))
	muted, err := s.FindPlayer(ctx, "ADA")
	ok(t, err)
	ok(t, s.admin.Unmute(ctx, muted))
	_, err = s.admin.Rename(ctx, ada, "eve")
	ok(t, err)
	ok(t, s.admin.SetPassword(ctx, ada, "open sesame"))
	ok(t, s.admin.Announce("Two\nminutes"))
	ok(t, s.admin.SetChat(ctx, false))
	client.Heard(t, "An admin has muted you. You can still play.", "An admin has unmuted you.", "An admin has changed your name to eve.",
		"An admin has changed your password.", "[Announcement] Two minutes", "An admin has turned chat off.")
	ok(t, s.admin.Kick(ctx, ada))
	ok(t, s.admin.Ban(ctx, ada, []account.Target{target}, 0))
	_, err = s.admin.Unban(ctx, ada, target)
	ok(t, err)
	ok(t, s.admin.Forget(ctx, ada))

	log, err := os.ReadFile(s.log)
	ok(t, err)
	by := "by=teacher key=" + account.Key{Public: teacherKey}.Fingerprint()
	for _, action := range []string{"mute", "unmute", "rename", "password", "announce", `"chat off"`, "kick", "ban", "unban", "forget"} {
		if !strings.Contains(string(log), by+" action="+action) {
			t.Errorf("%s is not in the log:\n%s", action, log)
		}
	}
	if strings.Contains(string(log), "sesame") {
		t.Error("the password is in the log")
	}
}

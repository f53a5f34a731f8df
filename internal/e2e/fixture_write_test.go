package e2e

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/quadmud/quadmud/internal/store/redistest"
)

var newFixture = flag.String("write-fixture", "", "first write a new folder of this `name` in "+fixtures)

const (
	fixturePassword = "a fixture's password"
	fixtureMap      = "Gate\n\tHall, 10\nHall\n\tLab, 10\nLab\n"
)

// writeFixture has a class do a little of everything, and keeps the files that come of it.
func writeFixture(t *testing.T, dir string) {
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatalf("a fixture is never written again: %v", err)
	}
	s := Start(t)
	loadFixtureContent(s)
	playFixtureGames(s)
	holdFixtureEvents(s)
	s.Admin().Run("admin ban eve --key").Want(0)
	s.Admin().Run("admin ban 192.0.2.0/24").Want(0)
	s.Admin().Run("admin mute bob").Want(0)
	s.Admin().Run("admin chat off").Want(0)
	wes := s.As("wes").Connect()
	wes.Send("set timezone Asia/Tokyo", "jumble trees", "maple", "maple") // a setting keeps the account for good
	wes.Expect("Word 3/10")
	s.Stop()

	var store bytes.Buffer
	zipper := gzip.NewWriter(&store)
	_, err := zipper.Write(contentOf(t, filepath.Join(s.DataDir, "store.db")))
	overwrite(t, filepath.Join(dir, "class.backup"), []byte(onStore(t, s, "backup", "-").Want(0).Out))
	if err := errors.Join(err, zipper.Close(), os.CopyFS(filepath.Join(dir, "spool"), os.DirFS(spoolAfter(t, dir)))); err != nil {
		t.Fatal(err)
	}
	overwrite(t, filepath.Join(dir, "store.db.gz"), store.Bytes())
}

func loadFixtureContent(s *Server) {
	for _, group := range []string{"trees", "exam --hidden", "reset"} {
		loadMaple(s, group)
	}
	s.Admin().Pipe("admin map load north", fixtureMap).Want(0)
	s.Admin().Pipe("admin events load north", "Hall,A goose.,It lets you by.,It bites.,10,10,5\n").Want(0)
	s.Admin().Run("admin words delete sad").Want(0)
	s.Admin().Pipe("admin scores import balloon", "Jane:25\nTom:5\n").Want(0)
}

func playFixtureGames(s *Server) {
	ada := s.As("ada")
	ada.Script(slices.Concat(
		[]string{"password", fixturePassword, fixturePassword, "set timezone Asia/Tokyo", "words load pets", "otter", "."},
		slowSetup, slowRoute,
		[]string{"race north 100", "", "", "", "Hall", "Lab", "jumble ada/pets", "otter", "/quit", "jumble reset", "maple", "/quit"},
	)...).Want(0, "password is set", "Score: 535\nSaved", "Score: 1000\nSaved", "Score: 1\nSaved")
	s.Admin().Run("admin board reset jumble/reset").Want(0)
	scoreMaples(ada, 10)
	s.Admin().Run("admin results delete " + historyOf(ada)[0].ID).Want(0)
	c := ada.Connect()
	c.Send("balloon")
	popRed(c)
	c.Expect("Popped 1")
	c.Send("/quit")
	c.Expect("Score: 1\nSaved")

	s.Guest().Script(slices.Concat([]string{"jumble trees"}, maples(3), []string{"register Kay", fixturePassword, fixturePassword})...).Want(0, "registered as Kay")
	scoreMaples(s.As("eve"), 1)
	scoreMaples(s.As("gone"), 9)
	s.Admin().Run("admin forget gone").Want(0)
}

func holdFixtureEvents(s *Server) {
	s.As("ada").Script("daily", "", "", "", "1", "/quit").Want(0, "Score: 0\nSaved")

	ada, bob := s.As("ada").Connect(), s.As("bob").Connect()
	joinMatch(bob, openMatch(ada, "match jumble trees"))
	ada.Send("start")
	for right, c := range map[int]*Client{6: ada, 4: bob} {
		c.Expect("Word 1/10")
		c.Send(maples(right)...)
	}
	ada.Expect("You win the match")

	s.Admin().Run("admin contest start quiz exam --for 10m --ask Student ID").Want(0)
	s.As("bob").Script(append([]string{"contest", "B-42"}, maples(8)...)...).Want(0, "Score: 8\nSaved")
	s.Admin().Run("admin contest end quiz").Want(0)
}

// spoolAfter returns the spool of a game that ada plays on the fixture's data, while Redis is away.
func spoolAfter(t *testing.T, dir string) string {
	s := New(t, redistest.Start(t))
	onStore(t, s, "restore", filepath.Join(dir, "class.backup")).Want(0)
	ada := s.Restart().As("ada").Connect()
	ada.Send("jumble trees")
	ada.Expect("Word 1/10")
	s.Redis.Kill()
	ada.Send(maples(7)...)
	ada.Expect("rank will follow")
	s.Kill()
	return filepath.Join(s.DataDir, "spool")
}

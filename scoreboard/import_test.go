package scoreboard_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/quadmud/quadmud/internal/account"
	"github.com/quadmud/quadmud/scoreboard"
)

var oldFile = []scoreboard.HighScore{{Name: "Dave", Score: 15}, {Name: "Jane", Score: 25}, {Name: "Tom", Score: 5}, {Name: "Abi", Score: 18}}

func (f *fixture) topFive() string {
	return f.page(scoreboard.Query{Board: "scores/balloon", Limit: 5})
}

func (f *fixture) load(scores []scoreboard.HighScore) int {
	f.t.Helper()
	return must(f.Import(f.ctx, "balloon", scores, false))(f.t)
}

func TestTheTopFive(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		f.load(oldFile)
		kay := f.play("Kay", "balloon", 6)
		expect(t, "Kay", fmt.Sprint(kay.TopFive, kay.PushedOut), "4 <nil>")
		const five = "1 Jane 25, 2 Abi 18, 3 Dave 15, 4 Kay 6, 5 Tom 5"
		for _, score := range []int{3, 5} {
			expect(t, "Kate's place", f.play("Kate", "balloon", score).TopFive, 0)
			expect(t, "top five", f.topFive(), five)
		}
		kate := f.play("Kate", "balloon", 7)
		expect(t, "Kate's 7", fmt.Sprint(kate.TopFive, " ", kate.PushedOut.Name), "4 Tom")
		expect(t, "top five", f.topFive(), "1 Jane 25, 2 Abi 18, 3 Dave 15, 4 Kate 7, 5 Kay 6")
		expect(t, "nothing leaves storage", must(f.Size(f.ctx, "scores/balloon"))(t), 8)
	})
}

func TestImportsBelongToNobodyAndNeverRepeat(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		twins := slices.Concat(oldFile, oldFile[:1])
		expect(t, "a dry run", must(f.Import(f.ctx, "balloon", twins, true))(t), 5)
		expect(t, "after it", f.topFive(), "")
		expect(t, "added", f.load(twins), 5)
		expect(t, "added again", f.load(twins), 0)
		f.expectBoard("global", "")
		f.expectBoard("balloon", "")

		dave := must(f.accounts.Admit(f.ctx, account.Arrival{Key: "ssh-ed25519 AAAA", User: "Dave", Interactive: true}))(t).Player
		expect(t, "the account Dave's results", f.played(dave.ID), 0)
		f.play(dave.ID, "balloon", 20)
		var export []scoreboard.HighScore
		for _, e := range must(f.TopFive(f.ctx, "balloon"))(t) {
			export = append(export, scoreboard.HighScore{Name: e.Name, Score: e.Score})
		}
		expect(t, "added by its own export", f.load(export), 0)

		f.store.ticks.Add(1)
		f.ok(f.Reset(f.ctx, "scores/balloon"))
		expect(t, "after a reset", f.topFive(), "")
		expect(t, "added after it", f.load(oldFile), 4)
		must(f.Delete(f.ctx, must(f.TopFive(f.ctx, "balloon"))(t)[0].Result))(t)
		expect(t, "after a delete", f.topFive(), "1 Abi 18, 2 Dave 15, 3 Tom 5")
	})
}

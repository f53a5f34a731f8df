package scoreboard

import (
	"strconv"
	"strings"
	"time"

	"github.com/quadmud/quadmud/internal/account"
	"github.com/quadmud/quadmud/internal/store"
)

// Global is the board of points.
const Global = "global"

// The beginnings of the names of boards that are not a game's own.
const (
	DailyBoards   = "daily/"
	ContestBoards = "contest/"
	RatingBoards  = "rating/"
	// ScoreLists hold every result of a game, where other boards hold players.
	ScoreLists = "scores/"
)

// earnsPoints reports whether bests on a board count towards the global one. A
// player's own content is named PLAYER/NAME, and does not.
func earnsPoints(board string) bool { return board != "" && strings.Count(board, "/") < 2 }

// isPrivate reports whether a board is of a player's own content, whose name is
// only for those who were told it.
func isPrivate(board string) bool { return board != "" && !earnsPoints(board) }

func isDaily(board string) bool   { return strings.HasPrefix(board, DailyBoards) }
func isContest(board string) bool { return strings.HasPrefix(board, ContestBoards) }
func isList(board string) bool    { return strings.HasPrefix(board, ScoreLists) }

// sums reports whether a board adds up points won on other boards.
func sums(board string) bool { return board == Global || isContest(board) }

// The records. A player's ledger shares one prefix, so that one scan reads it
// and a save touches few pages of the embedded store.
const (
	resultPrefix = "result:"
	policyKey    = "boards"
	cheerKey     = "cheer"
	chorePrefix  = "chore:"
	setPrefix    = "board:"
)

// ResultKey is the key of a result's record, which exists once it is saved.
func ResultKey(id string) string { return resultPrefix + id }

func ledgerPrefix(player account.ID) string   { return "ledger:" + string(player) + ":" }
func headKey(player account.ID) string        { return ledgerPrefix(player) + "head" }
func standingPrefix(player account.ID) string { return ledgerPrefix(player) + "board:" }
func linePrefix(player account.ID) string     { return ledgerPrefix(player) + "result:" }
func heldPrefix(contest string) string        { return "held:" + contest + ":" }

func standingKey(player account.ID, board string) string { return standingPrefix(player) + board }

// lineKey sorts a player's newest result first.
func lineKey(r *Result) string { return linePrefix(r.Player) + stamp(r.Ended) + ":" + r.ID }

// SetName is the name of the ranked set that holds a board.
func SetName(board string) string { return setPrefix + board }

// A stamp is a time counted down in microseconds, in 11 digits of base 36. Sets
// list equal scores by descending member, so it puts the earliest first.
const stampEpoch = 131_621_703_842_267_135 // zzzzzzzzzzz

func stamp(t time.Time) string { return strconv.FormatInt(stampEpoch-max(t.UnixMicro(), 0), 36) }

// instant drops what a stamp cannot hold.
func instant(t time.Time) time.Time { return time.UnixMicro(t.UnixMicro()).UTC() }

// SetEntry is what a board's set holds for a player who reached score at a
// time. Its member is STAMP:PLAYER.
func SetEntry(player account.ID, score int, at time.Time) store.Entry {
	return store.Entry{Member: stamp(at) + ":" + string(player), Score: int64(score)}
}

// listEntry is what a game's list holds for a result: STAMP:PLAYER:RESULT.
func listEntry(r *Result) store.Entry {
	entry := SetEntry(r.Player, r.Score, r.Ended)
	entry.Member += ":" + r.ID
	return entry
}

// parseEntry reads either kind of member.
func parseEntry(entry store.Entry) Entry {
	when, rest, _ := strings.Cut(entry.Member, ":")
	player, result, _ := strings.Cut(rest, ":")
	countdown, _ := strconv.ParseInt(when, 36, 64) // only this package writes stamps
	return Entry{
		Score:  int(entry.Score),
		At:     time.UnixMicro(stampEpoch - countdown).UTC(),
		Player: account.ID(player),
		Result: result,
	}
}

// listedBefore reports whether a set lists a above b.
func listedBefore(a, b store.Entry) bool {
	return a.Score > b.Score || a.Score == b.Score && a.Member > b.Member
}

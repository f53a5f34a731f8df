package web_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/quadmud/quadmud/internal/e2e"
)

// BenchmarkThousandViewers changes a full board once a second, and reports the
// share of a core that the server's process takes, the games' own cost included.
// An iteration is a second: try -benchtime 30x.
func BenchmarkThousandViewers(b *testing.B) {
	const viewers = 1000
	var process *exec.Cmd
	s := e2e.New(b, nil, "--max-per-address", "0")
	s.Prepare = func(cmd *exec.Cmd) { process = cmd }
	s.Restart()
	players := 0
	score := func() {
		players++
		winRace(s.As(fmt.Sprint("runner", players)), "race campus 900")
	}
	for range 10 {
		score()
	}

	var shown sync.WaitGroup
	shown.Add(viewers)
	for range viewers {
		conn := s.Dial(s.HTTPAddr)
		_, _ = io.WriteString(conn, "GET /top?live HTTP/1.1\r\nHost: localhost\r\n\r\n") // or no frame comes
		go func() {
			for lines := bufio.NewScanner(conn); lines.Scan(); {
				if lines.Text() == "event: standings" {
					shown.Done()
				}
			}
		}()
	}
	shown.Wait()

	second := time.NewTicker(time.Second)
	defer second.Stop()
	before, began := cpuTime(b, process.Process.Pid), time.Now()
	for b.Loop() {
		shown.Add(viewers)
		score()
		shown.Wait()
		<-second.C
	}
	b.ReportMetric(100*float64(cpuTime(b, process.Process.Pid)-before)/float64(time.Since(began)), "%core")
}

// cpuTime sums how long each of a process's threads has run.
func cpuTime(b *testing.B, pid int) (total time.Duration) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	for _, thread := range threads {
		var ran time.Duration
		if stat, err := os.ReadFile(thread); err == nil {
			_, _ = fmt.Fscan(strings.NewReader(string(stat)), &ran)
		}
		total += ran
	}
	if total == 0 {
		b.Fatal("this kernel does not report CPU time in schedstat")
	}
	return total
}

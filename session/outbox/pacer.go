package outbox

import (
	"runtime"
	"slices"
	"sync"
	"time"
)

const (
	// patience is how long a write may take before its flusher is replaced.
	patience = 3 * time.Millisecond
	// stint is how many writes a flusher makes before it lets others run.
	stint = 32
)

var sharedPacer Pacer

// Pacer makes the background writes of many outboxes, earliest due first.
//
// Its flushers live for as long as any write is due, and leave one core free to
// answer players, however large a broadcast is. An SSH write cannot be given a
// deadline, so a flusher that blocks is left to that client and replaced.
// The zero Pacer is ready to use, and an idle one has no goroutine.
type Pacer struct {
	mu     sync.Mutex
	agenda agenda
	crew   []*flusher
	size   int // of the crew, when nobody is stuck
	timer  *time.Timer
	alarm  time.Time // when the timer fires; zero if it is not set
}

type flusher struct {
	writingSince time.Time // zero before its first write
	replaced     bool
}

func (p *Pacer) add(outbox *Outbox, due time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.agenda.push(appointment{outbox, due})
	p.staff(time.Now(), 0)
}

// staff starts flushers for what is due, and sets the timer for the next look.
func (p *Pacer) staff(now time.Time, extra int) {
	if len(p.agenda) == 0 {
		return
	}
	next := p.agenda[0].due
	if !next.After(now) {
		if p.size == 0 {
			p.size = min(max(runtime.GOMAXPROCS(0)-1, 1), 8)
		}
		for range min(max(p.size-len(p.crew), extra), len(p.agenda)) {
			f := new(flusher)
			p.crew = append(p.crew, f)
			go p.work(f)
		}
		next = now.Add(patience)
	}
	if !p.alarm.IsZero() && !next.Before(p.alarm) {
		return
	}
	p.alarm = next
	if p.timer == nil {
		p.timer = time.AfterFunc(next.Sub(now), p.look)
	} else {
		p.timer.Reset(next.Sub(now))
	}
}

// look replaces each stuck flusher with two, so that even a whole hall that
// stalls at once is passed in a few looks.
func (p *Pacer) look() {
	p.mu.Lock()
	defer p.mu.Unlock()
	now, before := time.Now(), len(p.crew)
	p.alarm = time.Time{}
	p.crew = slices.DeleteFunc(p.crew, func(f *flusher) bool {
		f.replaced = !f.writingSince.IsZero() && now.Sub(f.writingSince) >= patience
		return f.replaced
	})
	p.staff(now, 2*(before-len(p.crew)))
}

func (p *Pacer) work(f *flusher) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for writes := 1; !f.replaced; writes++ {
		now := time.Now()
		spare := writes > stint && len(p.crew) > p.size
		if spare || len(p.agenda) == 0 || p.agenda[0].due.After(now) {
			p.crew = slices.DeleteFunc(p.crew, func(other *flusher) bool { return other == f })
			p.staff(now, 0)
			return
		}
		next := p.agenda.pop()
		f.writingSince = now
		p.mu.Unlock()
		next.outbox.keep(next.due)
		p.mu.Lock()
		if writes%stint == 0 {
			f.writingSince = time.Time{}
			p.mu.Unlock()
			runtime.Gosched()
			p.mu.Lock()
		}
	}
}

type appointment struct {
	outbox *Outbox
	due    time.Time
}

// agenda is a binary heap. container/heap would allocate for every entry.
type agenda []appointment

func (a *agenda) push(entry appointment) {
	heap := append(*a, entry)
	for i := len(heap) - 1; i > 0 && heap[i].due.Before(heap[(i-1)/2].due); i = (i - 1) / 2 {
		heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
	}
	*a = heap
}

func (a *agenda) pop() appointment {
	heap, last := *a, len(*a)-1
	first := heap[0]
	heap[0], heap[last] = heap[last], appointment{}
	for parent, child := 0, 1; child < last; parent, child = child, 2*child+1 {
		if child+1 < last && heap[child+1].due.Before(heap[child].due) {
			child++
		}
		if !heap[child].due.Before(heap[parent].due) {
			break
		}
		heap[parent], heap[child] = heap[child], heap[parent]
	}
	*a = heap[:last]
	return first
}

package store

import "time"

// MaxBatchOps is the number of conditions and writes that a batch should stay
// under, as it should under about 1 MiB: Redis runs nothing else meanwhile.
const MaxBatchOps = 2000

// Batch is writes that are applied together, in order, if every condition holds.
type Batch struct {
	Conditions []Condition
	Writes     []Write
}

// Condition requires that a key holds Value, or is absent if Value is nil.
type Condition struct {
	Key   string
	Value []byte
}

// Op is a kind of write.
type Op uint8

// The kinds of write.
const (
	OpPut Op = iota
	OpDelete
	OpAdd
	OpRemove
)

// Write is one change. Key names a record, or for OpAdd and OpRemove a set.
type Write struct {
	Op    Op
	Key   string
	Value []byte
	TTL   time.Duration
	Entry Entry
}

// ConflictError names the first condition of a batch that did not hold.
type ConflictError struct{ Key string }

func (e *ConflictError) Error() string { return "record " + e.Key + " has changed" }

// Require adds the condition that key holds value, or is absent if that is nil.
func (b *Batch) Require(key string, value []byte) {
	b.Conditions = append(b.Conditions, Condition{Key: key, Value: value})
}

// Put writes a record that is kept for good, even if it used to expire.
func (b *Batch) Put(key string, value []byte) { b.PutFor(key, value, 0) }

// PutFor writes a record that expires after ttl; 0 means never.
func (b *Batch) PutFor(key string, value []byte, ttl time.Duration) {
	b.Writes = append(b.Writes, Write{Op: OpPut, Key: key, Value: value, TTL: ttl})
}

// Delete removes a record, if it exists.
func (b *Batch) Delete(key string) {
	b.Writes = append(b.Writes, Write{Op: OpDelete, Key: key})
}

// Add puts an entry in a ranked set, unless it is there.
func (b *Batch) Add(set string, entry Entry) {
	b.Writes = append(b.Writes, Write{Op: OpAdd, Key: set, Entry: entry})
}

// Remove takes an entry out of a ranked set, if it is there with that score.
func (b *Batch) Remove(set string, entry Entry) {
	b.Writes = append(b.Writes, Write{Op: OpRemove, Key: set, Entry: entry})
}

package boltstore

import (
	"bytes"
	"time"

	"github.com/tidwall/btree"
	bolt "go.etcd.io/bbolt"

	"github.com/quadmud/quadmud/internal/store"
)

// changes is a write transaction, and what the index must learn from it.
type changes struct {
	tx     *bolt.Tx
	data   *bolt.Bucket
	cursor *bolt.Cursor
	digest uint64
	now    int64
	key    []byte

	before   oldValues
	entries  []entryChange
	expiries []expiryChange
}

// oldValues are in order, so that a scan costs no more while a large group commits.
type oldValues = btree.Map[string, stored]

type entryChange struct {
	set   string
	item  ranked
	added bool
}

type expiryChange struct {
	key      string
	from, to int64
}

func newChanges(tx *bolt.Tx) *changes {
	data := tx.Bucket(dataBucket)
	return &changes{tx: tx, data: data, cursor: data.Cursor(), digest: data.Sequence(), now: time.Now().UnixMilli()}
}

func (c *changes) conflict(conditions []store.Condition) error {
	for _, condition := range conditions {
		c.key = appendRecordKey(c.key[:0], condition.Key)
		if !bytes.Equal(stored(find(c.cursor, c.key)).valueAt(c.now), condition.Value) {
			return &store.ConflictError{Key: condition.Key}
		}
	}
	return nil
}

func (c *changes) apply(w *store.Write) error {
	switch w.Op {
	case store.OpPut:
		var expiry int64
		if w.TTL > 0 {
			expiry = c.now + max(w.TTL.Milliseconds(), 1)
		}
		return c.setRecord(w.Key, newStored(expiry, w.Value))
	case store.OpDelete:
		return c.setRecord(w.Key, nil)
	default:
		return c.setEntry(entryChange{set: w.Key, item: newRanked(w.Entry), added: w.Op == store.OpAdd})
	}
}

func (c *changes) setRecord(key string, record stored) error {
	c.key = appendRecordKey(c.key[:0], key)
	old := stored(find(c.cursor, c.key))
	if bytes.Equal(old, record) {
		return nil
	}
	if _, ok := c.before.Get(key); !ok {
		c.before.Set(key, bytes.Clone(old))
	}
	if old.expiry() != record.expiry() {
		c.expiries = append(c.expiries, expiryChange{key: key, from: old.expiry(), to: record.expiry()})
	}
	return c.replace(old, record)
}

func (c *changes) setEntry(change entryChange) error {
	c.key = appendEntryKey(c.key[:0], change.set, change.item)
	old := find(c.cursor, c.key)
	if change.added == (old != nil) {
		return nil
	}
	c.entries = append(c.entries, change)
	if change.added {
		return c.replace(nil, []byte{})
	}
	return c.replace(old, nil)
}

// replace changes the value under c.key, where nil is none.
func (c *changes) replace(old, value []byte) error {
	if old != nil {
		c.digest -= digest(c.key, old)
	}
	if value == nil {
		return c.data.Delete(c.key)
	}
	c.digest += digest(c.key, value)
	return c.data.Put(c.key, value)
}

func (c *changes) commit() error {
	// bbolt's fixed step of 16 MiB would be most of a small store's size.
	c.tx.DB().AllocSize = int(min(max(c.tx.Size()/8, 32<<10), 16<<20))
	if err := c.data.SetSequence(c.digest); err != nil {
		return err
	}
	return c.tx.Commit()
}

func (c *changes) update(x *index) {
	for _, e := range c.entries {
		if e.added {
			x.add(e.set, e.item)
		} else {
			x.remove(e.set, e.item)
		}
	}
	for _, e := range c.expiries {
		x.changeExpiry(e.key, e.from, e.to)
	}
}

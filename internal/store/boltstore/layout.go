package boltstore

import (
	"encoding/binary"
	"hash/crc32"
	"time"

	"github.com/quadmud/quadmud/internal/store"
)

// The file has two buckets. The meta bucket holds the format's version. The
// data bucket holds everything else, so that a commit rewrites one tree:
//
//	'r' key                          -> expiry (uvarint, Unix ms, 0 for never) value
//	's' len(set) set score member    -> nothing
//
// The data bucket's sequence number is the sum of the digests of its pairs.
const (
	formatVersion = 1
	recordTag     = 'r'
	entryTag      = 's'
	scoreSize     = 8
)

var (
	metaBucket = []byte("meta")
	formatKey  = []byte("format")
	dataBucket = []byte("data")
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

func digest(k, v []byte) uint64 {
	return uint64(crc32.Update(crc32.Checksum(k, castagnoli), castagnoli, v)) + uint64(len(k))<<32
}

func appendRecordKey(dst []byte, key string) []byte {
	return append(append(dst, recordTag), key...)
}

// stored is a record's expiry and value, or nil for no record.
type stored []byte

func newStored(expiry int64, value []byte) stored {
	record := make([]byte, 0, binary.MaxVarintLen64+len(value))
	return append(binary.AppendUvarint(record, uint64(expiry)), value...)
}

func (s stored) expiry() int64 {
	expiry, _ := binary.Uvarint(s)
	return int64(expiry)
}

func (s stored) expiryTime() time.Time {
	if expiry := s.expiry(); expiry != 0 {
		return time.UnixMilli(expiry)
	}
	return time.Time{}
}

// valueAt returns nil for a record that is absent or has expired by now.
func (s stored) valueAt(now int64) []byte {
	expiry, size := binary.Uvarint(s)
	if size <= 0 || (expiry != 0 && int64(expiry) <= now) {
		return nil
	}
	return s[size:]
}

// ranked is an entry whose bytes sort by score and then by member: a set's
// order, backwards.
type ranked string

func newRanked(entry store.Entry) ranked {
	var score [scoreSize]byte
	binary.BigEndian.PutUint64(score[:], uint64(entry.Score)^1<<63)
	return ranked(string(score[:]) + entry.Member)
}

func (r ranked) entry() store.Entry {
	score := binary.BigEndian.Uint64([]byte(r[:scoreSize])) ^ 1<<63
	return store.Entry{Member: string(r[scoreSize:]), Score: int64(score)}
}

func appendEntryKey(dst []byte, set string, item ranked) []byte {
	dst = binary.BigEndian.AppendUint16(append(dst, entryTag), uint16(len(set)))
	return append(append(dst, set...), item...)
}

func splitEntryKey(k []byte) (set, item []byte) {
	end := 3 + int(binary.BigEndian.Uint16(k[1:]))
	return k[3:end], k[end:]
}

func wellFormed(k, v []byte) bool {
	if len(k) > 3 && k[0] == entryTag {
		return len(k) >= 3+int(binary.BigEndian.Uint16(k[1:]))+scoreSize
	}
	return len(k) > 1 && k[0] == recordTag && len(stored(v).valueAt(0)) > 0
}

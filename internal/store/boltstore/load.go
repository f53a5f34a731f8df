package boltstore

import (
	"bytes"
	"fmt"
	"strconv"

	"github.com/tidwall/btree"
)

// load checks a whole file and builds its index.
func (x *index) load(p *pages, head header) error {
	var (
		setName string
		set     *btree.Set[ranked]
	)
	err := p.contents(head.root, func(k, v []byte) error {
		if k[0] == recordTag {
			if expiry := stored(v).expiry(); expiry != 0 {
				x.changeExpiry(string(k[1:]), 0, expiry)
			}
			return nil
		}
		name, item := splitEntryKey(k)
		if set == nil || setName != string(name) {
			setName = string(name)
			set = x.set(setName)
		}
		set.Load(ranked(item))
		return nil
	})
	if err != nil {
		return err
	}
	return p.checkFreelist(head.freelist)
}

// contents visits the data bucket's pairs, and then checks their digest.
func (p *pages) contents(root uint64, visit func(k, v []byte) error) error {
	buckets := map[string][]byte{}
	p.inRoot = true
	err := p.walkTree(root, 0, nil, func(k, v []byte) error {
		buckets[string(k)] = bytes.Clone(v)
		return nil
	})
	if err != nil {
		return err
	}
	p.inRoot = false
	if err := p.checkFormat(buckets[string(metaBucket)]); err != nil {
		return err
	}
	var sum uint64
	data := buckets[string(dataBucket)]
	err = p.walk(data, func(k, v []byte) error {
		if !wellFormed(k, v) {
			return damage("a record in it is not what was written")
		}
		sum += digest(k, v)
		return visit(k, v)
	})
	if err == nil && sum != native.Uint64(data[8:]) {
		return damage("its contents do not match their checksum")
	}
	return err
}

func (p *pages) checkFormat(meta []byte) error {
	var version int
	err := p.walk(meta, func(k, v []byte) error {
		if bytes.Equal(k, formatKey) {
			version, _ = strconv.Atoi(string(v)) // Anything else is version 0.
		}
		return nil
	})
	switch {
	case err != nil:
		return err
	case version > formatVersion:
		return fmt.Errorf("it was written by a newer quadmud (format %d; this one reads %d) and has not been changed: upgrade quadmud", version, formatVersion)
	case version < 1:
		return damage("it has no format version")
	}
	return nil
}

package store

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
)

const scanPage = 500

// Getter reads records. A [Store] and a [*Tx] are both one.
type Getter interface {
	Get(ctx context.Context, keys ...string) ([][]byte, error)
}

// Load reads and decodes a JSON record. It returns nil if there is none.
func Load[T any](ctx context.Context, from Getter, key string) (*T, error) {
	values, err := from.Get(ctx, key)
	if err != nil {
		return nil, err
	}
	return Decode[T](key, values[0])
}

// Decode decodes the value of a JSON record. It returns nil for a nil value.
func Decode[T any](key string, value []byte) (*T, error) {
	if value == nil {
		return nil, nil
	}
	record := new(T)
	if err := json.Unmarshal(value, record); err != nil {
		return nil, fmt.Errorf("record %q is damaged: %w", key, err)
	}
	return record, nil
}

// Encode returns a record's JSON. It panics for a type that has none.
func Encode[T any](record T) []byte {
	value, err := json.Marshal(record)
	if err != nil {
		panic(err)
	}
	return value
}

// All yields every record under prefix in key order, reading a page at a time.
// An error is the last thing yielded.
func All(ctx context.Context, s Store, prefix string) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		for after := ""; ; {
			page, err := s.Scan(ctx, prefix, after, scanPage)
			if err != nil {
				yield(Record{}, err)
				return
			}
			for _, record := range page {
				if !yield(record, nil) {
					return
				}
			}
			if len(page) < scanPage {
				return
			}
			after = page[len(page)-1].Key
		}
	}
}

package redisstore

import "github.com/redis/go-redis/v9"

// tidy forgets the names of records that Redis has expired. Scans skip them
// meanwhile, so a failure can wait for the next round.
func (s *Store) tidy(l *link) {
	for range 20 { // The next probe must not wait long.
		now := s.Now().UnixMilli()
		due := l.ZRangeArgs(l.ctx, redis.ZRangeArgs{Key: s.keys.expiring, ByScore: true, Start: "-inf", Stop: now, Count: pageItems}).Val()
		if len(due) == 0 {
			return
		}
		keys := append([]string{s.keys.recordIndex, s.keys.expiring}, prefixed(s.keys.records, due)...)
		if tidyScript.Run(l.ctx, l, keys, now, len(s.keys.records)).Err() != nil || len(due) < pageItems {
			return
		}
	}
}

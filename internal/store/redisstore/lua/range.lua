-- Returns the members and scores of the set KEYS[1] from offset ARGV[1] to
-- ARGV[2], then how many score higher than the first of them, then the set's size.
local reply = redis.call('ZREVRANGE', KEYS[1], ARGV[1], ARGV[2], 'WITHSCORES')
reply[#reply + 1] = reply[2] and redis.call('ZCOUNT', KEYS[1], '(' .. reply[2], '+inf') or 0
reply[#reply + 1] = redis.call('ZCARD', KEYS[1])
return reply

-- Returns the offset in the set KEYS[1] of the member ARGV[1] with the score
-- ARGV[2], or -1; how many score higher; and the set's size.
local offset = -1
if tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1])) == tonumber(ARGV[2]) then
  offset = redis.call('ZREVRANK', KEYS[1], ARGV[1])
end
return {offset, redis.call('ZCOUNT', KEYS[1], '(' .. ARGV[2], '+inf'), redis.call('ZCARD', KEYS[1])}

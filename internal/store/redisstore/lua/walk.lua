-- Returns up to ARGV[1] members and scores of the set KEYS[1], ascending, that
-- follow the member ARGV[2] with the score ARGV[3]. If that entry has gone, it
-- goes back to the first with that score: it may repeat entries, but skips none.
local from
if tonumber(redis.call('ZSCORE', KEYS[1], ARGV[2])) == tonumber(ARGV[3]) then
  from = redis.call('ZRANK', KEYS[1], ARGV[2]) + 1
else
  from = redis.call('ZCOUNT', KEYS[1], '-inf', '(' .. ARGV[3])
end
return redis.call('ZRANGE', KEYS[1], from, from + ARGV[1] - 1, 'WITHSCORES')

-- Takes the names of expired records out of the indexes.
--
-- KEYS: the two below, then the records that are due.
-- ARGV: the time in ms, and the length of a record's prefix.
local records, expiring = KEYS[1], KEYS[2]
for i = 3, #KEYS do
  local name, left = string.sub(KEYS[i], ARGV[2] + 1), redis.call('PTTL', KEYS[i])
  redis.call('ZREM', expiring, name)
  if left == -2 then
    redis.call('ZREM', records, name)
  elseif left >= 0 then
    redis.call('ZADD', expiring, string.format('%.0f', ARGV[1] + left + 1), name)
  end
end
return 0

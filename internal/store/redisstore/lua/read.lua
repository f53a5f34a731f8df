-- Returns the value, empty for none, and the lifetime in ms of each of KEYS.
-- It stops early once it has ARGV[1] bytes.
local reply, room = {}, tonumber(ARGV[1])
for i, key in ipairs(KEYS) do
  local value = redis.call('GET', key) or ''
  reply[2 * i - 1], reply[2 * i] = value, redis.call('PTTL', key)
  room = room - #value
  if room <= 0 then
    break
  end
end
return reply

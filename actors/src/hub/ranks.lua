-- A rank index is one sorted set whose scores are all 0, so that its members sort as bytes. The last
-- member is its bookmark: with both in one key, Redis cannot lose one without the other.

local KEY_BYTES = 24
-- No rank key begins with this byte.
local MARK = '\255'
-- Lua can pass only a few thousand arguments at once.
local KEYS_PER_CALL = 1000
local index = KEYS[1]

local function bookmark()
  local last = redis.call('ZRANGE', index, -1, -1)[1]
  return last and last:sub(1, 1) == MARK and last:sub(2)
end

-- `packed` is keys joined end to end. With a `score`, each is preceded by it.
local function for_all(command, packed, score)
  local stride = KEY_BYTES * KEYS_PER_CALL
  for first = 1, #packed, stride do
    local arguments, count = {}, 0
    for at = first, math.min(first + stride - 1, #packed), KEY_BYTES do
      if score then
        count = count + 1
        arguments[count] = score
      end
      count = count + 1
      arguments[count] = packed:sub(at, at + KEY_BYTES - 1)
    end
    redis.call(command, index, unpack(arguments))
  end
end

local calls = {}

function calls.window(key, before, from)
  local mark = bookmark()
  if not mark then
    return nil
  end
  local total = redis.call('ZCARD', index) - 1
  local at = math.min(redis.call('ZLEXCOUNT', index, '-', '(' .. key), total)
  local first, last = math.max(at - before, 0), math.min(at + from, total) - 1
  local keys = first <= last and redis.call('ZRANGE', index, first, last) or {}
  return { mark, total, first, table.concat(keys) }
end

function calls.advance(since, latest, came, went, seconds)
  if bookmark() ~= since then
    return 0
  end
  -- Adding comes first: Redis refuses a script for lack of memory only before its first write.
  redis.call('ZADD', index, 0, MARK .. latest)
  if latest ~= since then
    redis.call('ZREM', index, MARK .. since)
  end
  for_all('ZREM', went)
  for_all('ZADD', came, '0')
  redis.call('EXPIRE', index, seconds)
  return 1
end

-- In these two, `index` is a draft that no reader knows of.
function calls.fill(keys, seconds)
  for_all('ZADD', keys, '0')
  redis.call('EXPIRE', index, seconds)
  return 1
end

function calls.install(mark, total, seconds)
  if redis.call('ZCARD', index) ~= tonumber(total) then
    redis.call('UNLINK', index)
    return 0
  end
  redis.call('ZADD', index, 0, MARK .. mark)
  redis.call('EXPIRE', index, seconds)
  -- RENAME would free the old index at once, and keep every other client waiting.
  redis.call('UNLINK', KEYS[2])
  redis.call('RENAME', index, KEYS[2])
  return 1
end

return calls[ARGV[1]](unpack(ARGV, 2))

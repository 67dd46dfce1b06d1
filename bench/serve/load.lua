-- For wrk. Arguments: the body, in which NUMBER changes with each request, and text that every answer must hold.
local body, expected
local count, threads = 0, {}
wrong = 0

function setup(thread)
  table.insert(threads, thread)
end

function init(arguments)
  body, expected = arguments[1], arguments[2]
  count = os.time() % 1000 * 1000000
end

function request()
  count = count + 1
  return wrk.format("POST", nil, nil, (body:gsub("NUMBER", count)))
end

function response(status, _, answer)
  if status ~= 200 or not answer:find(expected, 1, true) then wrong = wrong + 1 end
end

function done(summary)
  local errors = summary.errors
  local failed = threads[1]:get("wrong") + errors.connect + errors.read + errors.write + errors.timeout
  print(string.format('{"calls":%d,"microseconds":%d,"failed":%d}', summary.requests, summary.duration, failed))
end

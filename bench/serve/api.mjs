// The API that actions call: 2 KB of JSON, at once or, below /slow, after 200 ms. It shares the processors with
// the servers under test, so it does as little as it can, and takes requests without bodies only.
import { createServer } from "node:net";

const items = Array.from({ length: 10 }, (_, index) => ({
  id: 1000 + index,
  name: `project-${index}`,
  description: "A project that stands in for a real one, with a description of about the usual length.",
  web_url: `https://git.example.com/group/project-${index}`,
  archived: false,
}));

const body = JSON.stringify(items);
const response = Buffer.from(
  `HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: ${body.length}\r\n\r\n${body}`,
);

const server = createServer({ noDelay: true }, (socket) => {
  socket.on("error", () => {});
  socket.on("data", (bytes) => {
    if (bytes.toString("latin1", 0, 9) === "GET /slow") setTimeout(() => socket.write(response), 200);
    else socket.write(response);
  });
});
server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }, () =>
  console.log(`http://127.0.0.1:${server.address().port}`),
);

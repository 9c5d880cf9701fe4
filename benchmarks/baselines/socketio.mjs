// Sends whatever the teacher emits to every phone.
import process from "node:process";
import { createServer } from "node:http";
import { Server } from "socket.io";

const http = createServer();
const io = new Server(http, { transports: ["websocket"] });
io.on("connection", (socket) => {
  if (socket.handshake.query.role === "phone") socket.join("hall");
  socket.on("show", (view) => io.to("hall").emit("show", view));
});
http.listen({ host: "127.0.0.1", port: Number(process.argv[2]), backlog: 2048 });

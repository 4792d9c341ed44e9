// The peer for the table benchmark: `serve STORE DIR` prints its port, and `load PORT` its figures.
const { Server, FlatFile } = require("boardgame.io/server");
const { io } = require("socket.io-client");

const [MATCHES, CLIENTS, WARM_UP, SECONDS] = [50, 4, 1, 8];
const cards = (owner) => Array.from({ length: 12 }, (_, n) => ({ name: `Aspect ${n} of player ${owner}`, invokes: n % 3, seen: true }));

// About 3 KB, of which each player is sent their own share and the public part.
const game = {
  name: "bench",
  setup: () => ({ total: 0, last: 0, hands: Object.fromEntries([0, 1, 2, 3].map((p) => [p, cards(p)])), board: cards("all") }),
  playerView: ({ G, playerID }) => ({ ...G, hands: { [playerID]: G.hands[playerID] } }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    roll: {
      client: false,
      move({ G, random }) {
        G.last = random.D6();
        G.total += G.last;
      },
    },
  },
};

async function serve(store, dir) {
  const db = store === "flatfile" ? new FlatFile({ dir, logging: false }) : undefined;
  const { appServer } = await Server({ games: [game], origins: [], db }).run({ port: { port: 0, host: "127.0.0.1" } });
  console.log(appServer.address().port);
}

async function joinMatch(port, matchID) {
  const sockets = [];
  for (let player = 0; player < CLIENTS; player++) {
    const socket = io(`http://127.0.0.1:${port}/bench`, { transports: ["websocket"], forceNew: true });
    const synced = new Promise((resolve) => socket.once("sync", resolve));
    socket.emit("sync", matchID, String(player), undefined, CLIENTS);
    await synced;
    sockets.push(socket);
  }
  return sockets;
}

async function load(port) {
  const matches = [];
  for (let n = 0; n < MATCHES; n++) matches.push(await joinMatch(port, `match-${n}`));
  const from = performance.now() + 1000 * WARM_UP;
  const until = from + 1000 * SECONDS;
  const latencies = [];
  await Promise.all(
    matches.map(async (sockets, n) => {
      for (let stateID = 0; performance.now() < until; stateID++) {
        const playerID = String(stateID % CLIENTS);
        const updated = sockets.map((socket) => new Promise((resolve) => socket.once("update", resolve)));
        const sent = performance.now();
        sockets[playerID].emit("update", { type: "MAKE_MOVE", payload: { type: "roll", args: [], playerID } }, stateID, `match-${n}`, playerID);
        await Promise.all(updated);
        const now = performance.now();
        if (now > from && now <= until) latencies.push((now - sent) / 1000);
      }
    }),
  );
  process.stdout.write(JSON.stringify(latencies), () => process.exit());
}

({ serve, load })[process.argv[2]](...process.argv.slice(3));

// A real OpenID provider, with its own sign-in pages for development. It prints its address.
import { createServer } from "node:http";
import Provider from "oidc-provider";

const server = createServer().listen(0, "127.0.0.1", () => {
  const issuer = `http://localhost:${server.address().port}`;
  const provider = new Provider(issuer, {
    clients: [{ client_id: "recreo", client_secret: "secret", redirect_uris: [process.argv[2]] }],
    claims: { openid: ["sub"], profile: ["name", "email", "groups"] },
    findAccount: (_context, sub) => ({
      accountId: sub,
      claims: () => ({ sub, name: sub, email: "ana@example.org", groups: sub.split("-").slice(1) }),
    }),
  });
  // Its pages would fetch a typeface from the internet.
  provider.use(async (context, next) => {
    await next();
    if (typeof context.body === "string") context.body = context.body.replace(/@import[^;]+;/, "");
  });
  server.on("request", provider.callback());
  process.stdout.write(`${issuer}\n`);
});

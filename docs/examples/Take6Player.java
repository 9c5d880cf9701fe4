// Plays Toma 6 through the API, on Java 17 or later. Rewrite chooseCard to make it your own.
//
//   RECREO_TOKEN=... java Take6Player.java http://localhost:8000 [TABLE | league | tournament N]

import java.io.IOException;
import java.net.URI;
import java.net.http.*;
import java.time.Duration;
import java.util.*;
import java.util.regex.*;

public class Take6Player {
    /** The card nearest above the end of a row that still has room. */
    static int chooseCard(Json view) {
        int best = view.get("hand").get(0).number(), leastGap = 104;
        for (Json card : view.get("hand").list()) {
            for (Json row : view.get("rows").list()) {
                int gap = card.number() - row.get(row.list().size() - 1).number();
                if (row.list().size() < 5 && gap > 0 && gap < leastGap) {
                    best = card.number();
                    leastGap = gap;
                }
            }
        }
        return best;
    }

    static int chooseRow(Json view) {
        List<Integer> costs = view.get("rows").list().stream()
            .map(row -> row.list().stream().mapToInt(card -> view.get("bulls").get(card.number()).number()).sum())
            .toList();
        return costs.indexOf(Collections.min(costs));
    }

    static final HttpClient HTTP = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    // The table has moved on, which is not fatal: look at it again.
    static final Set<String> TOO_LATE = Set.of("turn_passed", "table_finished", "not_your_turn");
    static String site;

    public static void main(String[] args) throws InterruptedException {
        site = args[0];
        if (args.length == 1) {
            Object table = call("tables/", "{\"game\": \"take6\"}").get("id");
            act(table, "add_bot", ", \"bot\": \"greedy\"");
            play(act(table, "start", ""));
        } else if (args[1].matches("\\d+")) {
            play(act(args[1], "join", ""));
        } else {
            if (args[1].equals("tournament")) call("tournaments/" + args[2] + "/enter/", "{}");
            System.out.println("Waiting to be seated. Stop with Ctrl-C.");
            while (true) {
                Optional<Json> seated = call("tables/mine/", null).list().stream()
                    .filter(table -> table.get("status").is("playing")).findFirst();
                if (seated.isPresent()) play(call("tables/" + seated.get().get("id") + "/", null));
                else Thread.sleep(300);
            }
        }
    }

    static void play(Json table) throws InterruptedException {
        while (!table.get("status").is("finished")) {
            Map<String, String> turns = new HashMap<>();
            for (Json action : table.get("legal").list()) {
                turns.put(action.get("type").toString(), ", \"turn\": \"" + action.get("turn") + "\"");
            }
            Json id = table.get("id"), view = table.get("view");
            if (turns.containsKey("join")) { // We were late, and have lost the seat to a house bot.
                table = act(id, "join", "");
            } else if (turns.containsKey("take_row")) {
                table = act(id, "take_row", ", \"row\": " + chooseRow(view) + turns.get("take_row"));
            } else if (turns.containsKey("pick")) {
                table = act(id, "pick", ", \"card\": " + chooseCard(view) + turns.get("pick"));
            } else {
                Thread.sleep(100);
                table = call("tables/" + id + "/", null);
            }
        }
        Json view = table.get("view");
        System.out.println("Bulls by seat: " + view.get("totals") + " - mine is seat " + view.get("seat"));
    }

    static Json act(Object table, String type, String more) throws InterruptedException {
        String body = "{\"id\": \"" + UUID.randomUUID() + "\", \"type\": \"" + type + "\"" + more + "}";
        return call("tables/" + table + "/actions/", body);
    }

    static Json call(String path, String body) throws InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(site + "/api/v1/" + path))
            .header("Authorization", "Token " + System.getenv("RECREO_TOKEN"))
            .header("Content-Type", "application/json")
            .timeout(Duration.ofSeconds(30));
        if (body != null) request.POST(HttpRequest.BodyPublishers.ofString(body));
        for (; ; Thread.sleep(1000)) { // An action's id makes it safe to send again.
            try {
                HttpResponse<String> reply = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
                if (reply.statusCode() >= 500) continue;
                Json json = Json.parse(reply.body());
                if (reply.statusCode() < 400) return json;
                if (TOO_LATE.contains(json.get("code").toString())) return call(path.replace("actions/", ""), null);
                System.err.println(json.get("detail"));
                System.exit(1);
            } catch (IOException trouble) {
                System.err.println("Trying again: " + trouble);
            }
        }
    }

    /** Just enough JSON: a map, a list, or the text of anything else, with its escapes left in. */
    record Json(Object value) {
        static final Pattern TOKEN = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|[\\[\\]{}]|[^\\s,:\\[\\]{}]+");

        static Json parse(String text) {
            return read(new ArrayDeque<>(TOKEN.matcher(text).results().map(MatchResult::group).toList()));
        }

        static Json read(Deque<String> tokens) {
            String first = tokens.pop();
            if (!first.equals("[") && !first.equals("{")) return new Json(first.replaceAll("^\"|\"$", ""));
            List<Json> items = new ArrayList<>();
            while (!tokens.peek().equals("]") && !tokens.peek().equals("}")) items.add(read(tokens));
            if (tokens.pop().equals("]")) return new Json(items);
            Map<String, Json> fields = new HashMap<>();
            for (int i = 0; i < items.size(); i += 2) fields.put(items.get(i).toString(), items.get(i + 1));
            return new Json(fields);
        }

        Json get(String key) { return (Json) ((Map<?, ?>) value).get(key); }
        Json get(int index) { return list().get(index); }
        List<Json> list() { return ((List<?>) value).stream().map(Json.class::cast).toList(); }
        int number() { return Integer.parseInt(toString()); }
        boolean is(String text) { return text.equals(value); }
        @Override public String toString() { return value.toString(); }
    }
}

package io.partita.local.glue;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.local.store.Index;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * The page that a request asks for. A token names the last entry of the page before, so a page costs the same wherever
 * it lies, and changes between pages never repeat or hide an entry that stayed.
 */
record Paging(Index index, String prefix, String from, int size) {
    static Paging of(JsonNode request, Index index, String prefix, int maxSize) {
        int size = ApiMembers.number(request, "MaxResults", 1, maxSize, maxSize);
        String token = request.path("NextToken").asText("");
        return new Paging(index, prefix, token.isEmpty() ? prefix : keyIn(token, prefix) + '\0', size);
    }

    /**
     * @param wanted picks entries by what follows the prefix in their keys
     * @param view turns a stored entry into an item of the reply
     */
    ObjectNode reply(String member, Predicate<String> wanted, UnaryOperator<ObjectNode> view) {
        List<Map.Entry<String, String>> found = index.scan(prefix, from)
                .filter(entry -> wanted.test(entry.getKey().substring(prefix.length())))
                .limit(size + 1L)
                .toList();
        ObjectNode reply = ApiMembers.newObject();
        reply.putArray(member)
                .addAll(found.stream()
                        .limit(size)
                        .map(entry -> view.apply(ApiMembers.parse(entry.getValue())))
                        .toList());
        if (found.size() > size) {
            reply.put("NextToken", tokenAfter(found.get(size - 1).getKey()));
        }
        return reply;
    }

    private static String tokenAfter(String key) {
        return Base64.getUrlEncoder().encodeToString(key.getBytes(UTF_8));
    }

    private static String keyIn(String token, String prefix) {
        try {
            String key = new String(Base64.getUrlDecoder().decode(token), UTF_8);
            if (key.startsWith(prefix)) {
                return key;
            }
        } catch (IllegalArgumentException e) {
            throw GlueErrors.invalidInput("NextToken is not a token.");
        }
        throw GlueErrors.invalidInput("NextToken belongs to another listing.");
    }
}

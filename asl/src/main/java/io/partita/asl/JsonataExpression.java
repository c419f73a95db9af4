package io.partita.asl;

import static java.util.Objects.requireNonNullElseGet;
import static java.util.stream.Collectors.joining;

import com.dashjoin.jsonata.Jsonata;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One JSONata expression, held to the dialect of Step Functions: JSONata 2.0 without {@code $eval}. */
final class JsonataExpression {
    private static final Set<String> STANDARD_FUNCTIONS = Set.copyOf(
            Splitter.on(' ')
                    .splitToList(
                            "abs append assert average base64decode base64encode boolean ceil contains count decodeUrl "
                                    + "decodeUrlComponent distinct each encodeUrl encodeUrlComponent error exists filter floor formatBase "
                                    + "formatInteger formatNumber fromMillis join keys length lookup lowercase map match max merge millis min "
                                    + "not now number pad parseInteger power random reduce replace reverse round shuffle sift single sort "
                                    + "split spread sqrt string substring substringAfter substringBefore sum toMillis trim type uppercase zip"));
    private static final Pattern TEXT_OR_COMMENT =
            Pattern.compile("'(?:[^'\\\\]|\\\\.)*+'|\"(?:[^\"\\\\]|\\\\.)*+\"|`[^`]*`|/\\*.*?\\*/", Pattern.DOTALL);
    private static final Pattern CALL = Pattern.compile("\\$(\\w+)\\s*\\(");
    private static final Pattern DECLARATION = Pattern.compile("\\$\\w+\\s*:=|function\\s*\\([^)]*\\)");
    private static final Pattern VARIABLE = Pattern.compile("\\$(\\w+)");
    private static final Pattern STATES_MEMBER = Pattern.compile("\\$states\\s*\\.\\s*(\\w+)");
    private static final Pattern MISSING_FROM_AWS = Pattern.compile("\\$\\$|\\?\\?|\\?:|\\$eval\\b");

    private final String source;
    private final String place;
    private final Set<String> variables;

    /** The library keeps the state of an evaluation in the parsed form, so each serves one thread at a time. */
    private final Queue<Jsonata> idle = new ConcurrentLinkedQueue<>();

    /** @param members the members of {@code $states} that exist at this place */
    JsonataExpression(String source, String place, Set<String> members) {
        this.source = source;
        this.place = place;
        try {
            Jsonata.jsonata(source);
        } catch (RuntimeException e) {
            throw new InvalidDefinitionException(place, "invalid JSONata: " + e.getMessage());
        }
        String code = TEXT_OR_COMMENT.matcher(source).replaceAll("''");
        checkDialect(code);
        for (String member : names(STATES_MEMBER, code)) {
            if (!members.contains(member)) {
                throw new InvalidDefinitionException(place, "$states." + member + " does not exist here");
            }
        }
        this.variables = names(VARIABLE, code);
    }

    private void checkDialect(String code) {
        Matcher missing = MISSING_FROM_AWS.matcher(code);
        if (missing.find()) {
            throw new InvalidDefinitionException(place, "Step Functions has no " + missing.group());
        }
        Set<String> declared = names(
                VARIABLE,
                DECLARATION.matcher(code).results().map(MatchResult::group).collect(joining(" ")));
        for (String name : names(CALL, code)) {
            if (!STANDARD_FUNCTIONS.contains(name)
                    && !AddedFunctions.BY_NAME.containsKey(name)
                    && !declared.contains(name)) {
                throw new InvalidDefinitionException(place, "Step Functions has no function $" + name);
            }
        }
    }

    private static Set<String> names(Pattern pattern, String code) {
        return pattern.matcher(code).results().map(match -> match.group(1)).collect(Collectors.toUnmodifiableSet());
    }

    JsonNode evaluate(Map<String, JsonNode> bindings) {
        try {
            Jsonata jsonata = requireNonNullElseGet(idle.poll(), this::parse);
            Jsonata.Frame frame = jsonata.createFrame();
            bindings.forEach((name, value) -> {
                if (variables.contains(name)) {
                    frame.bind(name, JsonataValues.fromJson(value));
                }
            });
            Object result = jsonata.evaluate(null, frame);
            // The library takes the time from whichever form the thread has parsed last.
            if (!variables.contains("now") && !variables.contains("millis")) {
                idle.add(jsonata);
            }
            if (result != null) {
                return JsonataValues.toJson(result);
            }
        } catch (RuntimeException e) {
            throw failure("threw an error during evaluation. " + e.getMessage());
        }
        throw failure("returned nothing (undefined).");
    }

    private Jsonata parse() {
        Jsonata jsonata = Jsonata.jsonata(source);
        jsonata.setOutputConvertNulls(false);
        AddedFunctions.BY_NAME.forEach(jsonata::assign);
        return jsonata;
    }

    private StateFailure failure(String problem) {
        return new StateFailure(
                StateFailure.QUERY_EVALUATION_ERROR,
                "The JSONata expression '%s' specified for the field '%s' %s"
                        .formatted(source.strip(), place, problem));
    }
}

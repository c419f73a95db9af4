package io.partita.template.module;

import io.partita.template.value.Arguments;
import io.partita.template.value.Generator;
import io.partita.template.value.Limits;
import io.partita.template.value.Members;
import io.partita.template.value.TemplateFunction;
import io.partita.template.value.TemplateObject;
import io.partita.template.value.TextBuilder;
import io.partita.template.value.Tuple;
import io.partita.template.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A compiled pattern. {@code names} gives the number of each named group, and a {@code marked} one has a {@link MarkedMatch}. */
record PyPattern(String source, Pattern pattern, Map<String, Integer> names, boolean marked) implements TemplateObject {
    private static final Members<PyPattern> METHODS = new Members<PyPattern>()
            .add("search(string)", (self, given) -> self.first(given, Matcher::find))
            .add("match(string)", (self, given) -> self.first(given, Matcher::lookingAt))
            .add("fullmatch(string)", (self, given) -> self.first(given, Matcher::matches))
            .add(
                    "finditer(string)",
                    (self, given) ->
                            new Generator(self.all(given.string("string"), 0).iterator()))
            .add(
                    "findall(string)",
                    (self, given) -> Values.elements(self.all(given.string("string"), 0).stream()
                            .map(PyMatch::found)
                            .toList()))
            .add("split(string, maxsplit)", PyPattern::split)
            .add(
                    "sub(repl, string, count)",
                    (self, given) -> self.substitute(given).getFirst())
            .add("subn(repl, string, count)", PyPattern::substitute);

    @Override
    public Object attribute(String name) {
        return switch (name) {
            case "pattern" -> source;
            case "groups" -> (long) pattern.matcher("").groupCount() / (marked ? 2 : 1);
            default -> METHODS.bind(this, name);
        };
    }

    @Override
    public String typeName() {
        return "re.Pattern";
    }

    @Override
    public String str() {
        return "re.compile(" + Values.repr(source) + ")";
    }

    private @Nullable PyMatch first(Arguments.Bound given, Predicate<Matcher> search) {
        String text = given.string("string");
        Matcher matcher = pattern.matcher(Limits.metered(text));
        return search.test(matcher) ? match(text, matcher) : null;
    }

    private List<PyMatch> all(String text, long limit) {
        List<PyMatch> matches = new ArrayList<>();
        Matcher matcher = pattern.matcher(Limits.metered(text));
        while ((limit == 0 || matches.size() < limit) && matcher.find()) {
            matches.add(match(text, matcher));
            Limits.checkSize(matches.size());
        }
        return matches;
    }

    private PyMatch match(String text, Matcher matcher) {
        Limits.spend(5L + matcher.groupCount());
        MatchResult result = matcher.toMatchResult();
        return Limits.hold(new PyMatch(this, Limits.hold(text), marked ? new MarkedMatch(result) : result));
    }

    private List<@Nullable Object> split(Arguments.Bound given) {
        String text = given.string("string");
        List<@Nullable Object> pieces = new ArrayList<>();
        int start = 0;
        for (PyMatch match : all(text, given.integer("maxsplit", 0))) {
            pieces.add(text.substring(start, match.result().start()));
            pieces.addAll(match.groups(null));
            start = match.result().end();
        }
        pieces.add(text.substring(start));
        return Values.elements(pieces);
    }

    private Tuple substitute(Arguments.Bound given) {
        String text = given.string("string");
        List<PyMatch> matches = all(text, given.integer("count", 0));
        TextBuilder out = new TextBuilder();
        int start = 0;
        for (PyMatch match : matches) {
            out.append(text, start, match.result().start());
            out.append(
                    given.get("repl") instanceof TemplateFunction function
                            ? Values.str(function.call(Arguments.of(match)))
                            : match.expand(given.string("repl")));
            start = match.result().end();
        }
        return Tuple.of(Limits.hold(out.append(text, start, text.length()).toString()), (long) matches.size());
    }
}

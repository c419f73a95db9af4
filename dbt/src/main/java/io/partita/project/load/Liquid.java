package io.partita.project.load;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.project.Environment;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import liqp.TemplateContext;
import liqp.TemplateParser;
import liqp.filters.Filter;
import liqp.filters.Filters;
import liqp.parser.Flavor;

/** A Liquid template as Embulk renders it, except that {@code 'now'} is the run's scheduled time. */
final class Liquid {
    private static final Pattern INCLUDE = Pattern.compile("\\{%-?\\s*include\\s+['\"]([^'\"]+)['\"]\\s*-?%}");
    private static final Pattern VARIABLE = Pattern.compile("\\benv(?:\\.(\\w+)|\\[\\s*['\"](\\w+)['\"]\\s*])");
    private static final Pattern COMMENT = Pattern.compile("(?m)^\\h*+#.*");
    private static final int MAX_INCLUDES = 100;

    private final String file;
    private final String source;
    private final Map<String, String> variables = new TreeMap<>();
    private final Set<String> unset = new TreeSet<>();
    private int includes;

    /** @param environment is never asked for a secret, which renders as nothing */
    Liquid(String file, UnaryOperator<String> files, Environment environment) {
        this.file = file;
        this.source = withIncludes(files.apply(file), files);
        VARIABLE.matcher(COMMENT.matcher(source).replaceAll(""))
                .results()
                .map(Liquid::name)
                .distinct()
                .forEach(name -> {
                    if (Environment.isSecret(name)) {
                        return;
                    }
                    if (environment.get(name) instanceof String value) {
                        variables.put(name, value);
                    } else if (!isOptional(name)) {
                        unset.add(name);
                    }
                });
    }

    /** The variables that are not set, and for which the template has neither a default nor a test. */
    Set<String> unset() {
        return unset;
    }

    /** The template and the values of its variables. */
    String inputs() {
        return source + variables;
    }

    String render(Instant time) {
        TemplateParser.Builder parser = new TemplateParser.Builder()
                .withFlavor(Flavor.LIQUID)
                .withErrorMode(TemplateParser.ErrorMode.STRICT)
                .withDefaultTimeZone(ZoneOffset.UTC)
                .withNameResolver(name -> {
                    throw new IOException("Write an include as {% include 'name' %}");
                })
                .withShowExceptionsFromInclude(true);
        Filters filters = Flavor.LIQUID.getFilters().mergeWith(List.of(new ScheduledDate(time)));
        try {
            return LiquidLimits.render(parser, filters.values(), source, new HashMap<>(Map.of("env", variables)));
        } catch (RuntimeException e) {
            Throwable cause = Throwables.getRootCause(e);
            if (cause instanceof InterruptedException) {
                throw e;
            }
            throw cause instanceof PartitaException known
                    ? known.at(file)
                    : new PartitaException(file + ": this is not valid Liquid: " + cause.getMessage(), e);
        }
    }

    /** Includes come from the packed project, never from a disk. */
    private String withIncludes(String text, UnaryOperator<String> files) {
        return INCLUDE.matcher(text).replaceAll(include -> {
            if (++includes > MAX_INCLUDES) {
                throw new PartitaException(
                        ErrorCode.LIMIT_EXCEEDED, file + ": its includes are circular, or more than " + MAX_INCLUDES);
            }
            String partial = file.substring(0, file.lastIndexOf('/') + 1)
                    + include.group(1).replaceFirst("[^/]+$", "_$0.yml.liquid");
            return Matcher.quoteReplacement(withIncludes(files.apply(partial), files));
        });
    }

    private boolean isOptional(String name) {
        String use = "env(\\." + name + "\\b|\\[\\s*['\"]" + name + "['\"]\\s*])";
        return Pattern.compile(use + "\\s*\\|\\s*default\\b|\\{%-?\\s*(if|elsif|unless|case)\\b[^%]*" + use)
                .matcher(source)
                .find();
    }

    private static String name(MatchResult use) {
        return requireNonNullElse(use.group(1), use.group(2));
    }

    private static final class ScheduledDate extends Filter {
        private final Instant time;

        ScheduledDate(Instant time) {
            super("date");
            this.time = time;
        }

        @Override
        public Object apply(Object value, TemplateContext context, Object... parameters) {
            Object moment = "now".equals(value) || "today".equals(value) ? time.atZone(ZoneOffset.UTC) : value;
            return Filters.DEFAULT_FILTERS.get("date").apply(moment, context, parameters);
        }
    }
}

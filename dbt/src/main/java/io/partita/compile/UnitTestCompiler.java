package io.partita.compile;

import static io.partita.template.TemplateException.reporting;

import io.partita.base.PartitaException;
import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.project.Declaration;
import io.partita.project.Fixture;
import io.partita.project.FixtureReader;
import io.partita.project.ResourceType;
import io.partita.project.Settings;
import io.partita.project.YamlPlace;
import io.partita.project.YamlRenderer;
import io.partita.template.Globals;
import io.partita.template.Template;
import io.partita.template.value.Signature;
import io.partita.template.value.TemplateFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds a unit test's model, inputs and fixtures, and renders the model as the test would have it. */
final class UnitTestCompiler {
    private static final String THIS = "this";

    private final ProjectScope scope;
    private final Manifest manifest;
    private final ResourceParser parser;
    private final Map<String, YamlPlace> files = new ConcurrentHashMap<>();

    UnitTestCompiler(ProjectScope scope, Manifest manifest, ResourceParser parser) {
        this.scope = scope;
        this.manifest = manifest;
        this.parser = parser;
    }

    private record Given(ParsedNode input, Fixture rows) {}

    UnitTest compile(ParsedNode test, RunContext run) {
        Declaration node = test.declaration();
        YamlPlace place = files.computeIfAbsent(
                        node.file(), file -> YamlPlace.of(file, scope.bundle().text(file)))
                .at("unit_tests")
                .item(Map.of("name", node.name(), "model", node.properties().requiredText("model")));
        Settings entry = Settings.of(place.toString(), node.properties().values());
        FixtureReader.requireKeys(
                entry,
                "name",
                "model",
                "description",
                "config",
                "given",
                "expect",
                "overrides",
                "versions",
                "version",
                Declaration.UNRENDERED);
        ParsedNode model = parser.forRun(manifest.testedBy(test), run);
        if (model.type() != ResourceType.MODEL) {
            throw entry.error("'%s' is a %s, and only a model can have a unit test"
                    .formatted(model.declaration().name(), model.type()));
        }
        ProjectScope overridden = overridden(entry.section("overrides"));
        NodeGlobals globals = new NodeGlobals(overridden, new RunPhase(manifest, model, run));
        FixtureReader reader = new FixtureReader(scope.bundle(), node.owner());

        Map<String, Fixture> given = new LinkedHashMap<>();
        List<Settings> entries = entry.sections("given");
        for (int index = 0; index < entries.size(); index++) {
            YamlPlace at = place.at("given").at(index);
            Settings each = Settings.of(at.toString(), entries.get(index).values());
            Given found = given(each, at, model, reader);
            if (given.put(found.input.id(), rendered(found.rows, globals)) != null) {
                throw each.error(each.get("input") + " is given twice. Put its rows in one entry");
            }
        }
        Settings expect = Settings.of(
                place.at("expect").toString(), entry.section("expect").values());
        FixtureReader.requireKeys(expect, "rows", "format", "fixture");
        Fixture expected = reader.read(expect, place.at("expect"))
                .orElseThrow(() -> expect.error("'expect' needs 'rows' or 'fixture'. Write 'rows: []' to expect none"));

        Set<String> ids = new LinkedHashSet<>(given.keySet());
        addParents(model, given.keySet(), ids);
        List<UnitTest.Input> inputs = new ArrayList<>();
        Map<TableName, TableName> standIns = new HashMap<>();
        for (String id : ids) {
            ParsedNode input = manifest.resource(id);
            String name = "__dbt__cte__%s_%d"
                    .formatted(
                            input.declaration().name().toLowerCase(Locale.ROOT).replaceAll("\\W", "_"), inputs.size());
            standIns.put(input.relation().tableName(), RunContext.withinQuery(name));
            inputs.add(input(name, input, id.equals(model.id()), given.get(id), run));
        }
        return new UnitTest(
                entry.place(), model.declaration().name(), inputs, rendered(expected, globals), warehouse -> {
                    String sql =
                            query(overridden, model, run.with(warehouse, null).mocking(standIns));
                    if (model.relation().tableName().isNamedIn(sql)) {
                        throw entry.error(
                                "%s reads its own table, which the test does not give. Add 'input: this' under 'given'"
                                        .formatted(model.declaration().name()));
                    }
                    return sql;
                });
    }

    /** A test is of a model's first run, unless it says otherwise. */
    private ProjectScope overridden(Settings overrides) {
        FixtureReader.requireKeys(overrides, "macros", "vars", "env_vars");
        return scope.overriding(
                overrides.section("vars"),
                overrides.section("env_vars"),
                Settings.of(overrides.place(), Map.of("dbt.is_incremental", false))
                        .with(overrides.section("macros")));
    }

    private Given given(Settings entry, YamlPlace place, ParsedNode model, FixtureReader reader) {
        FixtureReader.requireKeys(entry, "input", "rows", "format", "fixture");
        String written = entry.requiredText("input").strip();
        ParsedNode input = written.equals(THIS) ? model : resolve(entry, written, model);
        Fixture rows = reader.read(entry, place)
                .or(() -> Optional.of(input)
                        .filter(seed -> seed.type() == ResourceType.SEED)
                        .map(seed -> reader.csvFile(seed.declaration().file())))
                .orElseThrow(() -> entry.error(written
                        + " needs 'rows' or 'fixture', as only a seed has rows of its own. Write 'rows: []' for none"));
        return new Given(input, rows);
    }

    private ParsedNode resolve(Settings entry, String written, ParsedNode model) {
        List<Reference> named = new ArrayList<>();
        TemplateFunction ref = arguments -> named.add(Reference.Ref.of(arguments));
        TemplateFunction source = Signature.of(
                "source(source_name, table_name)",
                call -> named.add(new Reference.Source(call.string("source_name"), call.string("table_name"))));
        if (written.matches("(?s)(ref|source)\\s*\\(.*\\)")) {
            YamlRenderer.evaluate(
                    entry.place(), "{{ " + written + " }}", Globals.of(Map.of("ref", ref, "source", source)));
        }
        if (named.size() != 1) {
            throw entry.invalid("input", "ref('...'), source('...', '...') or this");
        }
        try {
            return manifest.require(named.getFirst(), model);
        } catch (PartitaException missing) {
            throw missing.at(entry.place());
        }
    }

    /** An ephemeral model that is not given is part of the one that reads it. */
    private void addParents(ParsedNode reader, Set<String> given, Set<String> ids) {
        for (String id : manifest.parents(reader)) {
            if (manifest.resource(id).isEphemeral() && !given.contains(id)) {
                addParents(manifest.resource(id), given, ids);
            } else {
                ids.add(id);
            }
        }
    }

    private UnitTest.Input input(
            String name, ParsedNode input, boolean tested, @Nullable Fixture rows, RunContext run) {
        Declaration node = input.declaration();
        Reference reference = node.type() == ResourceType.SOURCE
                ? new Reference.Source(node.sourceName(), node.name())
                : new Reference.Ref(null, node.name(), node.version().orElse(null));
        RelationValue real = new RunPhase(manifest, input, run).relationOf(input);
        return new UnitTest.Input(
                name,
                node.name(),
                tested ? THIS : reference.toString(),
                input.isEphemeral() || real.isElsewhere() ? null : real.tableName(),
                warehouse -> node.type() == ResourceType.MODEL
                        ? query(scope, input, run.with(warehouse, null))
                        : "select * from " + real.str(),
                rows);
    }

    private String query(ProjectScope seen, ParsedNode model, RunContext run) {
        return reporting(() -> new NodeCompiler(seen, manifest, run).query(model));
    }

    private static Fixture rendered(Fixture fixture, NodeGlobals globals) {
        return fixture instanceof Fixture.Query(String place, String sql)
                ? new Fixture.Query(
                        place,
                        Ctes.withoutSemicolon(Sql.requireShallow(
                                place, Template.parse(place, sql).render(globals))))
                : fixture;
    }
}

package io.partita.compile;

import io.partita.compile.Macros.Macro;
import io.partita.project.DbtPackage;
import io.partita.project.Document;
import io.partita.project.Settings;
import io.partita.project.Trees;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The manifest's entries that are no part of the graph: macros, docs blocks and groups. */
record SupportEntries(ProjectScope scope, DocBlocks blocks, MacroCalls calls) {
    Map<String, Map<String, @Nullable Object>> macros() {
        Map<String, Settings> described = new HashMap<>();
        forEach("macros", (document, entry) -> {
            DbtPackage owner = document.owner();
            Object rendered = Trees.mapText(entry.values(), text -> blocks.plainly(owner, text));
            described.put(
                    "macro." + owner.name() + "." + entry.get("name"),
                    Settings.of(entry.place(), rendered).with("patch_path", patchPath(owner, entry)));
        });
        Map<String, String> folders = new HashMap<>();
        scope.files().packages().forEach(owner -> folders.put(owner.name(), owner.dir()));
        Map<String, Map<String, @Nullable Object>> entries = new TreeMap<>();
        for (Macro macro : calls.all()) {
            String file = macro.definition()
                    .file()
                    .substring(folders.getOrDefault(macro.packageName(), "").length())
                    .replaceFirst("^built-in ", "macros/");
            Settings facts = described
                    .getOrDefault(calls.idOf(macro), Settings.of(file, null))
                    .with("macro_sql", macro.definition().source())
                    .with("depends_on", Map.of("macros", calls.of(macro)));
            add(entries, "macro", macro.packageName(), calls.nameOf(macro), file, file, facts);
        }
        return entries;
    }

    Map<String, Map<String, @Nullable Object>> docs() {
        Map<String, Map<String, @Nullable Object>> entries = new TreeMap<>();
        for (DocBlocks.Block block : blocks.all()) {
            String file = block.file().substring(block.owner().dir().length());
            Settings facts = Settings.of(file, Map.of("block_contents", blocks.plainly(block.owner(), block.text())));
            add(entries, "doc", block.owner().name(), block.name(), file, file.substring(file.indexOf('/') + 1), facts);
        }
        return entries;
    }

    Map<String, Map<String, @Nullable Object>> groups() {
        Map<String, Map<String, @Nullable Object>> entries = new TreeMap<>();
        forEach("groups", (document, group) -> {
            DbtPackage owner = document.owner();
            String file = document.file().path().substring(owner.dir().length());
            add(
                    entries,
                    "group",
                    owner.name(),
                    String.valueOf(group.get("name")),
                    file,
                    document.file().inner(),
                    group);
        });
        return entries;
    }

    static String patchPath(DbtPackage owner, Settings entry) {
        return owner.name() + "://" + entry.place().substring(owner.dir().length());
    }

    private void forEach(String key, BiConsumer<Document, Settings> action) {
        for (Document document : scope.files().documents()) {
            Trees.items(document.content().get(key)).stream()
                    .filter(Map.class::isInstance)
                    .forEach(entry ->
                            action.accept(document, Settings.of(document.file().path(), entry)));
        }
    }

    private static void add(
            Map<String, Map<String, @Nullable Object>> entries,
            String kind,
            String owner,
            String name,
            String file,
            String path,
            Settings facts) {
        String id = kind + "." + owner + "." + name;
        Map<String, String> identity = Map.of(
                "unique_id", id,
                "resource_type", kind,
                "package_name", owner,
                "name", name,
                "original_file_path", file,
                "path", path);
        entries.put(
                id,
                EntryShape.entry(kind, facts.with(Settings.of(file, identity)).values()));
    }
}

package io.partita.project;

import com.google.common.base.CharMatcher;
import io.partita.template.MacroSource;
import io.partita.template.Template;
import io.partita.template.TemplateException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds the snapshots in a file. A mistake inside one of them is left for that snapshot to fail on. */
final class SnapshotBlocks {
    private static final Pattern TAG = Pattern.compile("\\{%-?\\s*+(?:snapshot\\s++(\\w++)|endsnapshot)\\s*+-?%}");

    /** @param line where the body starts */
    record Block(String name, int line, String body) {
        /** The lines before the body are kept in a comment, so that errors name the right line. */
        String code() {
            return line == 1 ? body : "{#" + "\n".repeat(line - 1) + "#}" + body;
        }
    }

    private SnapshotBlocks() {}

    static List<Block> in(String file, String text) {
        try {
            return Template.parse(file, text).macros().stream()
                    .filter(block -> block.kind() == MacroSource.Kind.SNAPSHOT)
                    .map(block -> new Block(block.name(), block.line(), block.body()))
                    .toList();
        } catch (TemplateException mistake) {
            return around(mistake, text);
        }
    }

    /** Goes by the tags alone, which must come in pairs with the mistake between two of them. */
    private static List<Block> around(TemplateException mistake, String text) {
        List<MatchResult> tags = TAG.matcher(text).results().toList();
        List<Block> blocks = new ArrayList<>();
        int line = 1;
        int counted = 0;
        for (int index = 0; index < tags.size(); index += 2) {
            MatchResult start = tags.get(index);
            if (start.group(1) == null
                    || index + 1 == tags.size()
                    || tags.get(index + 1).group(1) != null) {
                throw mistake;
            }
            line += CharMatcher.is('\n').countIn(text.substring(counted, start.end()));
            counted = start.end();
            String body = text.substring(start.end(), tags.get(index + 1).start());
            blocks.add(new Block(start.group(1), line, body));
        }
        if (blocks.stream().allMatch(SnapshotBlocks::parses)) {
            throw mistake;
        }
        return blocks;
    }

    private static boolean parses(Block block) {
        try {
            Template.parse(block.name(), block.body());
            return true;
        } catch (TemplateException _) {
            return false;
        }
    }
}

package io.partita.template.module;

import io.partita.base.PartitaException;
import io.partita.template.value.ClassObject;
import io.partita.template.value.Limits;
import io.partita.template.value.Members;
import io.partita.template.value.TemplateFunction;
import io.partita.template.value.TemplateObject;
import io.partita.template.value.Undefined;
import java.util.Map;

/** A module, or the static side of a class. A missing member is an error, since Python may have what this lacks. */
record ModuleObject(String name, Map<String, Object> constants, Members<String> functions) implements TemplateObject {
    ModuleObject(String name, Map<String, Object> constants) {
        this(name, constants, new Members<>());
    }

    @Override
    public Object attribute(String attribute) {
        Limits.spend(10);
        Object value = constants.getOrDefault(attribute, functions.bind(name, attribute));
        if (value instanceof Undefined) {
            throw new PartitaException(name + "." + attribute + " does not exist, or is not supported");
        }
        return value;
    }

    @Override
    public String typeName() {
        return "module";
    }

    @Override
    public String str() {
        throw new PartitaException(name + " cannot be printed");
    }

    /** The same as a class, which is called to make a value. */
    TemplateObject constructedBy(TemplateFunction constructor) {
        return new ClassObject(name, constructor, this::attribute);
    }
}

{# The cross-database macros, as Athena spells them. Each default__x can be called as x or dbt.x, which dispatch. #}

{% macro default__type_string() %}VARCHAR{% endmacro %}
{% macro default__type_int() %}INTEGER{% endmacro %}
{% macro default__type_bigint() %}bigint{% endmacro %}
{% macro default__type_float() %}DOUBLE{% endmacro %}
{% macro default__type_numeric() %}DECIMAL(38,6){% endmacro %}
{% macro default__type_boolean() %}boolean{% endmacro %}
{% macro default__type_timestamp() %}timestamp{% endmacro %}

{% macro default__cast(field, type) %} cast({{ field }} as {{ type }}) {% endmacro %}
{% macro default__safe_cast(field, type) %}try_cast({{ field }} as {{ type }}){% endmacro %}
{% macro default__cast_bool_to_text(field) %} cast({{ field }} as VARCHAR) {% endmacro %}

{% macro default__except() %} except {% endmacro %}
{% macro default__intersect() %} intersect {% endmacro %}

{% macro default__equals(expr1, expr2) -%}
  {% set nulls_are_equal = adapter.behavior.enable_truthy_nulls_equals_macro.no_warn -%}
  ({{ expr1 }} {{ 'IS NOT DISTINCT FROM' if nulls_are_equal else '=' }} {{ expr2 }})
{%- endmacro %}

{# Text #}

{% macro default__concat(fields) %}{{ fields | join(' || ') }}{% endmacro %}
{% macro default__hash(field) %}lower(to_hex(md5(to_utf8(cast({{ field }} as varchar))))){% endmacro %}
{% macro default__length(expression) %} length({{ expression }}){% endmacro %}
{% macro default__position(substring_text, string_text) %} position({{ substring_text }} in {{ string_text }}){% endmacro %}
{% macro default__replace(field, old_chars, new_chars) %} replace({{ field }}, {{ old_chars }}, {{ new_chars }}) {% endmacro %}
{% macro default__string_literal(value) %}'{{ value }}'{% endmacro %}
{% macro default__escape_single_quotes(expression) %}{{ expression | replace("'", "''") }}{% endmacro %}

{% macro default__right(string_text, length_expression) %}
  case when {{ length_expression }} = 0 then '' else substr({{ string_text }}, -1 * ({{ length_expression }})) end
{%- endmacro %}

{% macro default__split_part(string_text, delimiter_text, part_number) %}
  split_part({{ string_text }}, {{ delimiter_text }}, {{ part_number }})
{% endmacro %}

{# Aggregates #}

{% macro default__any_value(expression) %}arbitrary({{ expression }}){% endmacro %}
{% macro default__bool_or(expression) %}bool_or({{ expression }}){% endmacro %}

{% macro listagg(measure, delimiter_text="','", order_by_clause=none, limit_num=none) %}
  {{ return(adapter.dispatch('listagg', 'dbt')(measure, delimiter_text, order_by_clause, limit_num)) }}
{% endmacro %}

{% macro default__listagg(measure, delimiter_text, order_by_clause, limit_num) -%}
  {% set items = 'array_agg(%s %s)' % (measure, order_by_clause or '') -%}
  array_join({{ 'slice(%s, 1, %s)' % (items, limit_num) if limit_num else items }}, {{ delimiter_text }})
{%- endmacro %}

{# Arrays #}

{% macro default__array_append(array, new_element) %}{{ array }} || {{ new_element }}{% endmacro %}
{% macro default__array_concat(array_1, array_2) %}{{ array_1 }} || {{ array_2 }}{% endmacro %}

{% macro array_construct(inputs=[], data_type='integer') %}
  {{ return(adapter.dispatch('array_construct', 'dbt')(inputs, data_type)) }}
{% endmacro %}

{% macro default__array_construct(inputs, data_type) -%}
  {{ 'array[%s]' % inputs | join(', ') if inputs else safe_cast('array[]', 'array(%s)' % data_type) }}
{%- endmacro %}

{# Series. Doubling a two-row table needs no sequence(), which Athena limits in length. #}

{% macro default__get_powers_of_two(upper_bound) %}
  {% if upper_bound <= 0 %}{{ exceptions.raise_compiler_error('a series needs an upper bound above zero') }}{% endif %}
  {% for bits in range(1, 100) if 2 ** bits >= upper_bound %}{{ return(bits) }}{% endfor %}
{% endmacro %}

{% macro default__generate_series(upper_bound) %}
  {%- set bits = range(dbt.get_powers_of_two(upper_bound)) %}
  with p as (select 0 as generated_number union all select 1),
  unioned as (
    select {% for bit in bits %}p{{ bit }}.generated_number * power(2, {{ bit }}) + {% endfor %}1 as generated_number
    from {% for bit in bits %}{{ ' cross join ' if bit }}p as p{{ bit }}{% endfor %}
  )
  select * from unioned where generated_number <= {{ upper_bound }} order by generated_number
{% endmacro %}

{# Relations and hooks #}

{% macro load_relation(relation) %}
  {{ return(adapter.get_relation(relation.database, relation.schema, relation.identifier)) }}
{% endmacro %}
{% macro load_cached_relation(relation) %}{{ return(load_relation(relation)) }}{% endmacro %}
{% macro default__get_columns_in_relation(relation) %}{{ return(adapter.get_columns_in_relation(relation)) }}{% endmacro %}

{% macro default__get_empty_subquery_sql(select_sql, select_sql_header=none) %}
  select * from (
    {{ select_sql }}
  ) as __dbt_sbq where false limit 0
{% endmacro %}

{% macro default__get_columns_in_query(select_sql) %}
  {{ return(run_query(get_empty_subquery_sql(select_sql)).column_names | list if execute else []) }}
{% endmacro %}

{# Athena has no transactions, so where a hook stands in relation to one makes no difference. #}
{% macro before_begin(sql) %}{{ return(sql if execute else {'sql': sql, 'transaction': false}) }}{% endmacro %}
{% macro in_transaction(sql) %}{{ return(sql) }}{% endmacro %}
{% macro after_commit(sql) %}{{ return(sql if execute else {'sql': sql, 'transaction': false}) }}{% endmacro %}

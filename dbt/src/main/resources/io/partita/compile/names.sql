{# Where a node is built. A project overrides these by defining macros of the same names. #}

{% macro generate_schema_name(custom_schema_name=none, node=none) %}
  {{ return(adapter.dispatch('generate_schema_name', 'dbt')(custom_schema_name, node)) }}
{% endmacro %}

{% macro default__generate_schema_name(custom_schema_name, node) %}
  {{ return(target.schema ~ ('' if custom_schema_name is none else '_' ~ custom_schema_name | trim)) }}
{% endmacro %}

{% macro generate_schema_name_for_env(custom_schema_name, node) %}
  {% set is_used = custom_schema_name is not none and target.name == 'prod' %}
  {{ return(custom_schema_name | trim if is_used else target.schema) }}
{% endmacro %}

{% macro default__generate_alias_name(custom_alias_name=none, node=none) %}
  {% set suffix = '_v' ~ node.version | replace('.', '_') if node.version else '' %}
  {{ return(custom_alias_name | trim if custom_alias_name else node.name ~ suffix) }}
{% endmacro %}

{% macro default__generate_database_name(custom_database_name=none, node=none) %}
  {{ return(target.database if custom_database_name is none else custom_database_name) }}
{% endmacro %}

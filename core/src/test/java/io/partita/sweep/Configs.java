package io.partita.sweep;

/** Pieces of a model's {@code config(...)}, for a table of the integers v and k. */
public final class Configs {
    public static final String ICEBERG = "table_type='iceberg', ";
    public static final String TABLE = "materialized='table'";
    public static final String BY_K = ", partitioned_by=['k']";
    public static final String APPEND = "materialized='incremental', incremental_strategy='append'";
    public static final String OVERWRITE = "materialized='incremental', incremental_strategy='insert_overwrite'" + BY_K;
    public static final String BATCHED = ", force_batch=true, partitions_limit=2";
    public static final String EXPIRING = ", meta={'retain_hours': 0}";

    public static final String PROJECTED =
            ", table_properties={'projection.enabled': true, 'projection.k.type': 'integer', 'projection.k.range': '0,999'}";
    static final String IN_PLACE = PROJECTED + ", meta={'projection_copy_mb': 0}";

    /** Each run has the table read other folders, which only running the hook shows. */
    static final String PROJECTING_HOOK = ", post_hook=\"{% do run_query('select k from unnest(array[1]) t(k)') %}"
            + "alter table {{ this.render_hive() }} set tblproperties ('projection.enabled' = 'true', 'projection.k.type' = 'integer',"
            + " 'projection.k.range' = '0,999', 'storage.location.template' = 's3://any/${k}/{{ var('n') }}/')\"";

    /** The v of a version is also its time. */
    static final String SNAPSHOT = "strategy='check', unique_key='k', check_cols=['v'], updated_at='v'" + BY_K;

    /** It adds values up, so that a merge that ran twice would show. */
    static final String MERGE = "materialized='incremental', incremental_strategy='merge', unique_key='k'"
            + ", merge_update_columns_default_rule='sum'" + BY_K;

    /** A row's day is its v modulo 3, counted from the first of January. */
    static final String MICROBATCH =
            "materialized='incremental', incremental_strategy='microbatch', begin='2024-01-01', batch_size='day'"
                    + ", event_time=\"date_add('day', v % 3, date '2024-01-01')\"" + BY_K;

    /** The v of a microbatch's rows: three times the var n, and the day. */
    static final String MICROBATCH_VALUE =
            "{{ var('n') * 3 + (model.batch.event_time_start.day - 1 if execute else 0) }}";

    private Configs() {}

    /** Deletes the rows of one key, if the table is there. */
    static String preHook(boolean iceberg, int key) {
        String delete = iceberg
                ? "delete from {{ this }} where k = " + key
                : "alter table {{ this.render_hive() }} drop if exists partition (k = " + key + ")";
        return ", pre_hook='{% if is_incremental() %}" + delete + "{% endif %}'";
    }

    /** Inserts the var n. */
    static String postHook(int key) {
        return ", post_hook=\"insert into {{ this }} (v, k) values ({{ var('n') }}, " + key + ")\"";
    }

    static String dayOf(int daysAfterTheFirst) {
        return "2024-01-0" + (daysAfterTheFirst + 1);
    }
}

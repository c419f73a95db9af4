{{ config(materialized='incremental', incremental_strategy='insert_overwrite', partitioned_by=['purchase_date']) }}

select id, item_name, quantity * unit_price as total_price, purchase_date
from {{ source('raw', 'purchases') }}
{% if is_incremental() %}
-- A day is replaced as a whole, so select every purchase of each day that has a new one.
where purchase_date in (
    select purchase_date from {{ source('raw', 'purchases') }}
    where id > (select coalesce(max(id), 0) from {{ this }})
)
{% endif %}

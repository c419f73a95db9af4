-- After the first run, only the latest month is replaced, and any newer ones are added.
{{ config(materialized='incremental', incremental_strategy='insert_overwrite', partitioned_by=['order_month']) }}

select
    item_name,
    count(*) as orders,
    sum(quantity * unit_price) as revenue,
    date_trunc('month', order_date) as order_month
from {{ ref('orders') }}
{% if is_incremental() %}
where order_date >= (select coalesce(max(order_month), date '1970-01-01') from {{ this }})
{% endif %}
group by item_name, date_trunc('month', order_date)

kept:
  target: dev
  outputs:
    dev: {type: athena, database: awsdatacatalog, schema: kept, threads: 3, s3_data_dir: "s3://lake/kept"}

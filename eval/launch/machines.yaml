# Several machines that share the --output folder. On each, with its own rank from 0:
#   accelerate launch --config_file eval/launch/machines.yaml \
#       --machine_rank RANK --main_process_ip ADDRESS_OF_RANK_0 eval/run.py ...
compute_environment: LOCAL_MACHINE
distributed_type: MULTI_GPU
num_machines: 2
num_processes: 16  # over all machines
gpu_ids: all
main_process_port: 29500
rdzv_backend: static
same_network: true
mixed_precision: "no"  # run.py's --precision decides
use_cpu: false

def as_topic_model(model, vocabulary):
    return model
